import pytest

from ds4_assets.grading.sentences import sentences
from tests.support.outside_data import outside_lines

# A bar marks each cut.
CASES = [
    ("en", "Use fruit, e.g. apples."),
    ("en", "1. Mix it.|\n2. Bake it."),
    ("en", "**1.** Mix it.|\n**2.** Bake it."),
    ("en", "# Title|\n- one item|\n- another|\n\nThe end."),
    ("en", "Dear Ana,\n\nThis line is\nwrapped by hand."),
    ("en", "all in lower case.| it still splits.| dr. lee agrees."),
    ("en", "DR. LEE IS HERE.| SO AM I.| GOOD."),
    ("en", '"A reply in quotes.| It has two sentences."'),
    ("en", '"Why?" she asked.| Well... nobody knew...| Really?!| Yes.'),
    ("en", "J. K. Rowling met the U.S. Navy at 5 p.m. on Monday.| Take plan B.| It works."),
    ("en", "I said no.| See No. 5, pears, etc. and more.| It was 1999.| It's Bob's.| Go."),
    ("en", "**It works.**| Try example.com/a.html for $3.50."),
    ("zh", "今天下雨。|明天晴。"),
    ("zh", "他说：“好。”|我们走了!|真的。"),
    ("ja", "彼は「はい。」と言った。"),
    ("ar", "أولا، نقرأ الكتاب؟| نعم."),
    ("fr", "M. Dupont est là."),
    ("fr", "Il a dit : « Bonjour ! »| Puis il est parti."),
    ("de", "Sie kommt am 3. Mai, d. h. bald.| Es sind 12.| Der 2. Platz bleibt frei."),
    ("de", "Sie steht an 3. Stelle.| Es dauert bis 12.| Das reicht, u. a. Äpfel sind da."),
    ("es", "Llega a las 14:30 h.| Luego sale a las 5 p. m.| Nadie espera."),
    ("es", "¿Vino el Sr. Pérez?| ¡Sí!"),
    ("hi", "यह घर है।| वह पेड़ है।"),
]


@pytest.mark.parametrize(("language", "marked"), CASES)
def test_cuts_fall_where_a_reader_puts_them(language, marked):
    expected = [piece.strip() for piece in marked.split("|")]
    assert sentences(marked.replace("|", ""), language) == expected


def test_marks_and_numbers_alone_are_no_sentence():
    assert sentences("... !\n\n---\n\n12.\n***") == []


def test_the_model_labelled_counts():
    for row in outside_lines("verifiers/sentence_counts_model_labelled.jsonl"):
        assert len(sentences(row["text"], row["language"])) == row["sentences"], row


@pytest.mark.parametrize("unit", ["a. ", "ab. ", ".", "!", "好。", "。", "\n", " ", '."', "1. a\n"])
def test_a_megabyte_is_split_without_losing_a_letter(unit):
    text = unit * (1_000_000 // len(unit.encode()))
    assert sum(map(str.isalpha, "".join(sentences(text)))) == sum(map(str.isalpha, text))
