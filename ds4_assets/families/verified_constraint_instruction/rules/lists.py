"""Rules on bulleted and numbered lists."""

from ds4_assets.episode import Level
from ds4_assets.families._shared.writing import bullets
from ds4_assets.families.verified_constraint_instruction.draft import Demand, Draft, Stage, rule
from ds4_assets.families.verified_constraint_instruction.wording import led_by

_ALPHABETICAL_LEADS = (
    "Admittedly Besides Clearly Evidently Frankly Happily Indeed Naturally".split()
)


@rule(
    "detectable_format:number_bullet_lists",
    Stage.LAYOUT,
    takes="layout",
    spoils="markup bullets",
    any_language=True,
)
def bullet_count(draft: Draft) -> Demand:
    """Use an exact number of bullet points."""
    count = draft.number((3, 4), (4, 6), (6, 9))
    draft.text = "\n".join(f"* {item}" for item in draft.blocks(count))
    return draft.ask(
        f'Use exactly {count} Markdown bullet points, each on a line starting with "* " or "- ".',
        f"Your reply must contain exactly {count} bullet points, counting any nested ones.",
        num_bullets=count,
    )


@rule(
    "detectable_format:numbered_list",
    Stage.LAYOUT,
    takes="layout digits",
    needs="stops",
    spoils="markup",
    any_language=True,
)
def numbered_list(draft: Draft) -> Demand:
    """Number a list upwards, or as a countdown."""
    count = draft.number((3, 4), (4, 6), (6, 9))
    down = draft.level is not Level.easy and draft.rng.random() < 0.5
    numbers = sorted(range(1, count + 1), reverse=down)
    draft.text = "\n".join(map("{}. {}".format, numbers, draft.blocks(count)))
    order = f'from "{numbers[0]}." {"down to" if down else "to"} "{numbers[-1]}."'
    return draft.ask(
        f"Format it as one numbered list of exactly {count} items, running {order}",
        f"Use exactly {count} numbered items, each starting a line, {order}",
        num_items=count,
        descending=down,
    )


@rule(
    "detectable_format:alphabetical_bullets",
    Stage.LAYOUT,
    takes="layout start openers",
    spoils="markup bullets",
)
def alphabetical_bullets(draft: Draft) -> Demand:
    """Order bullet points by their first letters."""
    count = draft.number((3, 4), (4, 6), (6, 8))
    leads = [f"{lead}," for lead in sorted(draft.some(_ALPHABETICAL_LEADS, count))]
    draft.text = bullets(map(led_by, leads, draft.blocks(count)))
    return draft.ask(
        f"Use exactly {count} bullet points in alphabetical order, all with different initials.",
        f"Give exactly {count} bullets, each starting with a later letter (A to Z) than the last.",
        num_bullets=count,
    )


@rule("detectable_format:nested_bullets", Stage.LAYOUT, takes="layout", spoils="markup bullets")
def nested_bullets(draft: Draft) -> Demand:
    """Write an outline with two levels."""
    count, children = draft.number((2, 2), (2, 3), (3, 4)), draft.number((2, 2), (2, 2), (2, 3))
    items = enumerate(draft.blocks(count * (1 + children)))
    draft.text = "\n".join(f"{'  ' * (n % (1 + children) > 0)}- {item}" for n, item in items)
    return draft.ask(
        f"Write an outline of exactly {count} unindented bullet points, each with exactly "
        f"{children} indented bullets under it.",
        f"Use exactly {count} top-level bullets, and nest exactly {children} sub-bullets in each.",
        num_bullets=count,
        num_children=children,
    )


@rule(
    "detectable_format:checklist",
    Stage.LAYOUT,
    takes="layout start brackets",
    needs="case letters",
    spoils="markup bullets prose counting",
)
def checklist(draft: Draft) -> Demand:
    """Write a task list with some of its boxes ticked."""
    count = draft.number((3, 4), (4, 6), (6, 8))
    ticked = draft.rng.randint(1, count - 1)
    items = enumerate(draft.blocks(count))
    draft.text = "\n".join(f"- [{'x' if n < ticked else ' '}] {item}" for n, item in items)
    return draft.ask(
        f'Make it a checklist of exactly {count} items: {ticked} starting with "- [x]" and the '
        'rest with "- [ ]".',
        f"Use a Markdown task list with exactly {count} boxes, exactly {ticked} of them ticked.",
        num_items=count,
        num_checked=ticked,
    )
