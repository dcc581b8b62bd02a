"""Practice for the chapter on conditional probability."""

from numpy.random import Generator

from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, frac, number, percent, pick, shuffled, whole
from ._problem import problem, require


@problem("Overdue at the library", "easy", section="Conditioning shrinks the sample space")
def overdue_loans(rng: Generator) -> Question:
    novels, late_novels = whole(rng, 300, 600, 10), whole(rng, 40, 95)
    guides, late_guides = whole(rng, 60, 150, 5), whole(rng, 15, 60)
    comics, late_comics = whole(rng, 120, 280, 10), whole(rng, 10, 35)
    late = late_novels + late_guides + late_comics
    answer = late_guides / late
    mistakes = [
        Mistake(
            late_guides / (guides + late_guides),
            r"That is $P(\text{late} \mid \text{guide})$. The known fact goes to the right of the "
            "bar.",
        ),
        Mistake(
            late_guides / (novels + guides + comics + late),
            r"That is $P(\text{guide}, \text{late})$. You have discarded the other loans but not "
            "rescaled.",
        ),
        Mistake(
            late_guides / (late - late_guides),
            "Divide by all the late loans, the travel guides included.",
        ),
    ]
    return Question(
        "The table counts all the loans that a village library made last spring. You pick one of "
        "them at random, and see that the book came back late. What is the probability that it "
        "was a travel guide?",
        [Number(answer, points=2, mistakes=mistakes)],
        table=[
            ["Book", "On time", "Late"],
            ["Novel", novels, late_novels],
            ["Travel guide", guides, late_guides],
            ["Comic", comics, late_comics],
        ],
        hints=["Which cells of the table does the news leave possible?"],
        solution=[
            "The news discards the loans that came back on time, and leaves "
            f"${late_novels} + {late_guides} + {late_comics} = {late}$.",
            f"These are still equally likely, and {late_guides} of them "
            r"are travel guides. So $P(\text{guide} \mid \text{late}) = "
            f"{frac(late_guides, late)} = {rounded(answer)}$.",
        ],
    )


@problem("On shuffle", "medium", section="One step at a time: the chain rule")
def shuffled_playlist(rng: Generator) -> Question:
    tracks, live = whole(rng, 12, 32), whole(rng, 3, 8)
    played = whole(rng, 2, 6)
    left, studio = tracks - played, tracks - played - live
    require(studio >= live)

    def no_live_track(among: int) -> float:
        others = among - live
        return others * (others - 1) * (others - 2) / (among * (among - 1) * (among - 2))

    answer = 1 - no_live_track(left)
    chain = " × ".join(frac(studio - i, left - i) for i in range(3))
    mistakes = [
        Mistake(
            1 - no_live_track(tracks),
            "That was right before the music began. The tracks already played are gone.",
        ),
        Mistake(no_live_track(left), "That is the probability of no live track. One step remains."),
        Mistake(
            3 * live / left,
            "You added the chances of three events that overlap: several tracks may be live.",
        ),
    ]
    return Question(
        f"A playlist has {tracks} tracks, of which {live} were recorded live and the rest in a "
        "studio. Your phone plays each track once, with all orders equally likely. The first "
        f"{played} that it played were studio tracks. What is the probability that at least one "
        "of the next three is live?",
        [Number(answer, points=3, mistakes=mistakes)],
        hints=[
            "There are many ways to hear at least one live track. What is the complement?",
            "Use the chain rule. What is left on the playlist after each studio track?",
        ],
        solution=[
            f"Given what you have heard, {left} tracks remain, of which {studio} are from the "
            "studio.",
            "Each further studio track lowers both counts by one. By the chain rule, three in a "
            f"row have probability ${chain} = {number(1 - answer)}$.",
            "At least one live track is the complement: "
            f"$1 - {number(1 - answer)} = {rounded(answer)}$.",
        ],
    )


@problem("The parking warden", "hard", section="When the cases form a continuum")
def parking_warden(rng: Generator) -> Question:
    shortest, longest = whole(rng, 10, 35, 5), whole(rng, 80, 130, 5)
    paid, gap = whole(rng, 40, 60, 5), whole(rng, 70, 150, 10)
    span, over, middle = longest - shortest, longest - paid, (shortest + longest) / 2
    require(over <= gap and middle > paid)
    area = over**2 / (2 * gap)
    answer = area / span
    window = rf"\theta - {paid}"
    mistakes = [
        Mistake(
            (middle - paid) / gap,
            "That is the chance for a visit of average length. Average the chances instead, "
            "and remember that none is below zero.",
        ),
        Mistake(
            over / (2 * gap),
            r"That is $P(\text{fined} \mid \text{you overstay})$. The shorter visits belong to the "
            "partition too.",
        ),
        Mistake(
            over / span, r"That is $P(\text{you overstay})$. The warden may not pass in that time."
        ),
    ]
    return Question(
        f"You park outside the dentist's. You will be away for between {shortest} and {longest} "
        "minutes, with a flat density over that range, but you pay for only the first "
        f"{paid}. A warden passes exactly once every {gap} minutes. However long you are away, "
        "she is equally likely to be at any point of her round when your paid time ends. She "
        "fines you if she passes after that and before you return. What is the probability that "
        "you are fined?",
        [Number(answer, points=4, mistakes=mistakes)],
        hints=[
            r"Suppose that you are away for exactly $\theta$ minutes. How likely is a fine?",
            r"Sketch $P(\text{fined} \mid \theta)$ over the whole range. The area under it is a "
            "triangle's.",
        ],
        solution=[
            r"Split into cases by the time $\theta$ that you are away. Its density is "
            rf"$p(\theta) = 1/{span}$, since the range is {span} minutes wide.",
            rf"Up to $\theta = {paid}$ you are safe. Beyond that, the warden "
            f"must pass in a window of ${window}$ minutes out of her {gap}, so "
            rf"$P(\text{{fined}} \mid \theta) = {frac(window, gap)}$.",
            f"Under the graph of this chance lies a triangle of width {over} and height "
            f"${over}/{gap}$, whose area is {number(area)}.",
            "Total probability integrates the chance times the density. The density is constant, "
            rf"so $P(\text{{fined}}) = {number(area)} / {span} = {rounded(answer)}$.",
        ],
    )


@problem("The other way round", "easy", section="The bar has a direction")
def other_way_round(rng: Generator) -> Question:
    people, first, second = pick(
        rng,
        [
            ("pupils of a school", "sing in the choir", "play in a team"),
            ("households of a town", "keep a dog", "grow vegetables"),
            ("users of a website", "leave comments", "take the newsletter"),
        ],
    )
    a, b, forward = decimal(rng, 0.15, 0.55), decimal(rng, 0.15, 0.55), decimal(rng, 0.2, 0.45)
    require(abs(a - b) > 0.045 and a * forward < 0.9 * b)
    same_top = "Both shares count the same overlap. The smaller group gives the larger share."
    options = [
        Option(f"More than {percent(forward)}", a > b, same_top),
        Option(f"Less than {percent(forward)}", a < b, same_top),
        Option(
            f"Exactly {percent(forward)}",
            False,
            "The overlap is the same, but it is now compared with a group of another size.",
        ),
        Option(
            f"It may be more or less than {percent(forward)}",
            False,
            "The figures are enough. The product rule gives the overlap.",
        ),
    ]
    return Question(
        f"Of the {people}, {percent(a)} {first} and {percent(b)} {second}. Of those who {first}, "
        f"{percent(forward)} also {second}. Of those who {second}, what share {first}?",
        [MultipleChoice(shuffled(rng, options), points=2)],
        hints=["What share do both? Out of whom is each of the two percentages?"],
        solution=[
            f"By the product rule, a share of ${number(a)} × {number(forward)} = "
            f"{number(a * forward)}$ do both.",
            f"Out of those who {second}, that is ${frac(number(a * forward), number(b))} = "
            f"{rounded(a * forward / b)}$. The same overlap is a larger share of the smaller "
            "group.",
        ],
    )


@problem("Three rounds of auditions", "medium", section="One step at a time: the chain rule")
def audition_rounds(rng: Generator) -> Question:
    tape, solo, trial = decimal(rng, 0.3, 0.7), decimal(rng, 0.3, 0.6), decimal(rng, 0.4, 0.8)
    admitted, fell = tape * solo * trial, tape * (1 - solo)
    answer = fell / (1 - admitted)
    getting_in = Number(
        admitted,
        prompt="What is the probability that an applicant picked at random gets a place?",
        mistakes=[
            Mistake(trial, "That is the chance for someone who has reached the interview."),
            Mistake(solo * trial, "That is the chance for someone whose recording has passed."),
        ],
    )
    falling = Number(
        answer,
        prompt="An applicant picked at random did not get a place. What is the probability that "
        "the live audition was the round that she failed?",
        points=2,
        mistakes=[
            Mistake(1 - solo, "That is out of those who played live. Ask “out of whom?”"),
            Mistake(fell, "That is out of all the applicants. Discard those who got a place."),
        ],
    )
    return Question(
        "A music school selects in three rounds, and whoever fails one goes no further. Of the "
        f"applicants, {percent(tape)} pass the first, a recording. Of those, {percent(solo)} pass "
        f"a live audition, and of those, {percent(trial)} pass an interview and get a place.",
        [getting_in, falling],
        hints=[
            "Each percentage is conditioned on all the rounds before it.",
            "To fail the live audition, she must first pass the recording.",
        ],
        solution=[
            r"By the chain rule, $P(\text{place}) = "
            f"{number(tape)} × {number(solo)} × {number(trial)} = {number(admitted)}$.",
            "An applicant passes the recording and then fails the audition with probability "
            f"${number(tape)} × {number(1 - solo)} = {number(fell)}$.",
            "All such applicants are among those without a place. Rescaling by the weight of that "
            f"group gives ${frac(number(fell), number(1 - admitted))} = {rounded(answer)}$.",
        ],
    )
