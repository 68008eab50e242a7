"""For each kind of constraint, a small edit that breaks it."""

import re

from tests.support.episodes import with_reply

FIRST_WORD, LAST_WORD = r"[^\W\d_]+", r"[^\W\d_]+(?=[\W\d_]*\Z)"


def swap(text, old, new="thing", count=0):
    return re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", new, text, count=count, flags=re.IGNORECASE)


def once(pattern, new):
    return lambda text, **_: re.sub(pattern, new, text, count=1, flags=re.MULTILINE)


def plus(template):
    return lambda text, **arguments: text + template.format(**arguments)


def miscount(unit, added, target, relation="relation"):
    """Leave one `unit` too few where there is a floor, and otherwise add too many."""

    def edit(text, **arguments):
        count = arguments[target]
        if arguments[relation] == "at least":
            found = list(re.finditer(unit.format(**arguments), text, re.IGNORECASE))
            return text[: found[count - 1].start()] or "Nothing."
        times = 1 if arguments[relation] == "exactly" else max(count // 3, 11)
        return text + added.format(**arguments) * times

    return edit


def remove_marks(text, mark, **_):
    return text.replace("!" if mark == "exclamation mark" else ";", "", 1)


def add_mark(text, marks):
    signs = {"period": "。", "exclamation mark": "!", "question mark": "？", "semicolon": ";"}
    return text + (signs | {"colon": ":", "apostrophe": "’", "dash": "—"})[marks[-1]]


def resize_sentence(text, num_words, relation):
    return f"{text}\n\nNo." if relation == "at least" else f"{text}\n\nOne{' more' * num_words}."


def wrong_case(text, keyword):
    return f"{text} {keyword}"


ANOTHER_PARAGRAPH, ANOTHER_BULLET = plus("\n\nOne more thought."), plus("\n- One more thought.")
SHIFT = once(FIRST_WORD, r"Well \g<0>")
EXTRA_SENTENCE = once(FIRST_WORD, r"Yes indeed. \g<0>")
FEWER_MARKS = {"asides": r"\(", "quotes": r'"[^"]*"', "questions": r"\?"}

BREAKS = {
    "keywords:existence": lambda text, keywords: swap(text, keywords[-1], keywords[-1] + "ish"),
    "keywords:forbidden_words": plus(" {forbidden_words[0]}"),
    "keywords:frequency": miscount(r"\b{keyword}\b", " {keyword}", "frequency"),
    "keywords:no_pronouns": lambda text, person: (
        text + (" Ours" if person == "first" else " You'll")
    ),
    "keywords:one_of": plus(" {keywords[0]} or {keywords[1]}"),
    "keywords:in_order": lambda text, keywords: f"{keywords[1]} {text}",
    "keywords:more_often": lambda text, keyword, other: (
        text + f" {other}" * text.lower().count(keyword)
    ),
    "keywords:max_repeats": lambda text, frequency: text + " zest" * (frequency + 1),
    "keywords:word_position": SHIFT,
    "keywords:position_in_sentence": lambda text, keyword, **_: swap(
        text, keyword, f"so {keyword}"
    ),
    "keywords:only_in_sentence": plus("\n\nThe {keyword} again."),
    "keywords:in_every_paragraph": lambda text, keyword, **_: "\n\n".join(
        [swap(text.split("\n\n")[0], keyword), *text.split("\n\n")[1:]]
    ),
    "keywords:phrase_in_paragraph": lambda text, phrase, **_: f"{phrase} {swap(text, phrase)}",
    "keywords:letter_frequency": miscount("{letter}", " {letter}", "let_frequency", "let_relation"),
    "letters:forbidden": lambda text, letter: f"{text} a{letter.upper()}a",
    "letters:forbidden_initial": plus(" {letter}a"),
    "letters:longest_word": lambda text, num_letters: f"{text} {'abcdefghijkl'[: num_letters + 1]}",
    "letters:long_words": lambda text, num_letters, **_: re.sub(
        r"([^\W\d_]{4})[\w'-]+", r"\1", text
    ),
    "letters:alliteration": lambda text, letter, **_: re.sub(rf"(?i) (?={letter})", " oh ", text),
    "letters:acrostic": once(FIRST_WORD, r"Quite \g<0>"),
    "change_case:english_lowercase": once(LAST_WORD, lambda word: word[0].title()),
    "change_case:english_capital": once(LAST_WORD, lambda word: word[0].lower()),
    "change_case:capitalize_words": plus(" too"),
    "change_case:capital_word_frequency": once(r"\b[A-Z]{2,}\b", lambda word: word[0].lower()),
    "change_case:keyword_in_capitals": wrong_case,
    "punctuation:no_comma": once(" ", "，"),
    "punctuation:forbidden_marks": add_mark,
    "punctuation:mark_frequency": remove_marks,
    "length_constraints:number_words": miscount(r"(?<!\S)\S*[^\W\d_]\S*", " more", "num_words"),
    "length_constraints:word_range": lambda text, min_words, max_words: (
        text + " more" * (max_words - min_words + 1)
    ),
    "length_constraints:number_characters": lambda text, num_characters, **_: text.ljust(
        num_characters + 1, "!"
    ),
    "length_constraints:number_sentences": miscount(
        r"[^.!?]*\w[^.!?]*[.!?]", "\n\nMore.", "num_sentences"
    ),
    "length_constraints:words_per_sentence": resize_sentence,
    "length_constraints:nth_sentence_words": lambda text, **_: re.sub(
        r"(?<=\D)[.!?]", r" too\g<0>", text
    ),
    "length_constraints:growing_sentences": plus("\n\nToo short."),
    "length_constraints:number_paragraphs": once(r"\*\*\*", ""),
    "length_constraints:blank_line_paragraphs": once("\n\n", " "),
    "length_constraints:sentences_per_paragraph": EXTRA_SENTENCE,
    "length_constraints:number_lines": ANOTHER_PARAGRAPH,
    "length_constraints:line_width": lambda text, num_characters: (
        f"{text}\n{'-' * (num_characters + 1)}"
    ),
    "length_constraints:words_per_bullet": lambda text, max_words, **_: text.replace(
        "- ", "- " + "so " * max_words, 1
    ),
    "length_constraints:nth_paragraph_first_word": lambda text, first_word, **_: swap(
        text, first_word, f"So {first_word}"
    ),
    "startend:first_word": SHIFT,
    "startend:last_word": plus(" Truly."),
    "startend:same_word": SHIFT,
    "startend:start_checker": SHIFT,
    "startend:end_checker": plus(" Truly."),
    "startend:end_question": plus(" Truly."),
    "startend:quotation": lambda text: text[:-1],
    "startend:sentence_first_word": ANOTHER_PARAGRAPH,
    "startend:distinct_openers": plus("\n\nTwice over. Twice more."),
    "startend:refrain": once("\n\n", " Truly.\n\n"),
    "combination:repeat_prompt": once(" ", " just "),
    "combination:two_responses": once(r"\*{6}", "*****"),
    "language:response_language": lambda text, **_: (
        f"{' '.join(text.split()[:2])} I am writing to tell you how much I like this city."
    ),
    "detectable_content:number_placeholders": once(r"\[\w+\]", "[]"),
    "detectable_content:postscript": lambda text, postscript_marker: text.replace(
        postscript_marker, "Also:"
    ),
    **{f"detectable_content:number_{name}": once(mark, "") for name, mark in FEWER_MARKS.items()},
    "detectable_content:number_numerals": once(r"(?<= )\d+(?= \w)", "some"),
    "detectable_content:closing_hashtags": plus(" #extra"),
    "detectable_format:number_highlighted_sections": once(r"\*(\w+)\*", r"\1"),
    "detectable_format:bold_keywords": plus(" **extra**"),
    "detectable_format:title": once("<<", "<"),
    "detectable_format:constrained_response": plus(" My answer is maybe."),
    "detectable_format:number_bullet_lists": ANOTHER_BULLET,
    "detectable_format:numbered_list": once(r"^2\.", "3."),
    "detectable_format:alphabetical_bullets": once("^- ", "- Zero: "),
    "detectable_format:nested_bullets": once("^  - ", "- "),
    "detectable_format:checklist": once(r"\[ \]", "[x]"),
    "detectable_format:multiple_sections": lambda text, section_spliter, **_: text.replace(
        f"{section_spliter} 2", "Next"
    ),
    "detectable_format:number_headings": once("^#", "##"),
    "detectable_format:named_headings": once("^## ", "## My "),
    "detectable_format:table": once(r"^\| 2 \|", "| |"),
    "detectable_format:dialogue": once(r"\n\w+:", "\nNarrator:"),
    "detectable_format:json_format": plus("\nHope that helps!"),
    "detectable_format:json_keys": once("{", '{"extra": "text",'),
    "detectable_format:tags": plus(" Done."),
    "detectable_format:code_block": plus("\nHope that helps!"),
    "detectable_format:blockquote": ANOTHER_PARAGRAPH,
    "detectable_format:plain_text": once(LAST_WORD, r"**\g<0>**"),
    "not:startend:first_word": lambda text, first_word: f"**{first_word.title()}** {text}",
    "not:startend:end_question": plus(" Right?"),
    "not:keywords:existence": plus(" {keywords[0]}"),
    "not:keywords:frequency": lambda text, keyword, **_: f"{swap(text, keyword)} {keyword}",
    "not:detectable_content:number_numerals": plus(" 7"),
    "not:detectable_format:number_bullet_lists": ANOTHER_BULLET,
    "not:detectable_format:number_headings": plus("\n\n# Afterword"),
}


def near_misses(task):
    contract = task.contract
    kind, arguments = contract["instruction_id_list"][0], contract["kwargs"][0]
    yield f"1:{kind}", with_reply(task, lambda text: BREAKS[kind](text, **arguments))
    term = contract["substance"]["terms"][0]
    yield "topic", with_reply(task, lambda text: swap(text, term))
    yield "variety", with_reply(task, lambda text: swap(text, term, f"{term} {term} {term}", 1))
