"""Practice for the chapter on the medical test."""

from numpy.random import Generator

from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, frac, number, percent, shuffled, whole
from ._problem import problem, require


@problem("The sniffer dog", "easy", section="Count the people")
def sniffer_dog(rng: Generator) -> Question:
    rate, hit = decimal(rng, 0.01, 0.08), decimal(rng, 0.8, 0.97)
    false = decimal(rng, 0.02, 0.12)
    found, false_alarms = 10_000 * rate * hit, 10_000 * (1 - rate) * false
    answer = found / (found + false_alarms)
    mistakes = [
        Mistake(hit, r"That is $P(\text{sits} \mid \text{fruit})$, the other way round."),
        Mistake(found / false_alarms, "Those are the odds. Divide by all the times she sits."),
        Mistake(rate * hit, r"That is $P(\text{fruit and sits})$. Divide by $P(\text{sits})$."),
    ]
    return Question(
        f"At a border post, {percent(rate)} of suitcases hold fruit that may not be brought in. "
        f"A beagle sits down beside {percent(hit)} of the suitcases that hold some, and beside "
        f"{percent(false)} of the others. She has just sat down beside one. What is the "
        "probability that it holds fruit?",
        [Number(answer, points=2, mistakes=mistakes)],
        hints=["Follow 10,000 suitcases, and count the two kinds that she sits beside."],
        solution=[
            f"Of 10,000 suitcases, {number(10_000 * rate)} hold fruit, and she sits beside "
            f"{percent(hit)} of them, which is {number(found)}.",
            f"She also sits beside {percent(false)} of the other {number(10_000 * (1 - rate))}, "
            f"which is {number(false_alarms)}.",
            "Only the suitcases that she sits beside still matter, so "
            r"$P(\text{fruit} \mid \text{sits}) = "
            f"{number(found)} / ({number(found)} + {number(false_alarms)}) = {rounded(answer)}$.",
        ],
    )


@problem("Spray or wait", "medium", section="Whether to treat")
def spray_or_wait(rng: Generator) -> Question:
    waste, loss = whole(rng, 200, 900, 50), whole(rng, 2000, 9000, 500)
    prior = decimal(rng, 0.005, 0.03, 0.005)
    needed, odds = waste / loss, prior / (1 - prior)
    answer = needed / odds
    require(answer > 2)
    mistakes = [
        Mistake(needed, "Those are the odds that she must reach. What multiplies hers to them?"),
        Mistake(
            waste / (waste + loss) / prior,
            "A likelihood ratio multiplies odds, and you divided two probabilities.",
        ),
        Mistake(1 / needed / odds, "The costs are upside down: a cheap spray needs low odds."),
    ]
    return Question(
        f"A grower who sprays a healthy vineyard is {waste:,} euros worse off than if she had "
        f"waited. If she waits and it has mildew, she is {loss:,} euros worse off than if she had "
        f"sprayed. This week the probability of mildew is {percent(prior)}. How large must the "
        "likelihood ratio of a spore trap's warning be, for spraying to be as good as waiting "
        "once the trap has warned her?",
        [Number(answer, points=3, mistakes=mistakes)],
        hints=[
            "At what odds of mildew do the two choices lose the same on average?",
            "Posterior odds are prior odds times the likelihood ratio.",
        ],
        solution=[
            f"If mildew has probability $p$, spraying loses $(1 - p) × {waste:,}$ on average and "
            f"waiting loses $p × {loss:,}$. They are equal at odds "
            f"$p / (1 - p) = {waste:,} / {loss:,} = {number(needed)}$.",
            f"Her odds now are ${number(prior)} / {number(1 - prior)} = {number(odds)}$.",
            "The warning must multiply them by "
            f"${number(needed)} / {number(odds)} = {rounded(answer)}$.",
        ],
    )


@problem("The inspections disagree", "hard", section="A second test")
def weld_inspections(rng: Generator) -> Question:
    rate, sound_hit = decimal(rng, 0.02, 0.1), decimal(rng, 0.85, 0.98)
    sound_false, dye_hit = decimal(rng, 0.02, 0.1), decimal(rng, 0.6, 0.85, 0.05)
    dye_false = decimal(rng, 0.05, 0.2, 0.05)
    prior, up, down = rate / (1 - rate), sound_hit / sound_false, (1 - dye_hit) / (1 - dye_false)
    odds = prior * up * down
    answer = odds / (1 + odds)

    def with_dye_ratio(ratio: float) -> float:
        return prior * up * ratio / (1 + prior * up * ratio)

    mistakes = [
        Mistake(with_dye_ratio(1), "The dye's silence is evidence too. Use both results."),
        Mistake(
            with_dye_ratio(dye_false / dye_hit),
            "The ratio of a negative is not 1 over that of a positive. Compare the "
            "probabilities of no flag.",
        ),
        Mistake(odds, "Those are the odds. Turn them back into a probability."),
    ]
    return Question(
        f"On a pipeline, {percent(rate)} of the welds are cracked. The table shows how often two "
        "inspections flag a weld. Their results are independent given the state of the weld. "
        "A certain weld is flagged by the ultrasound but not by the dye. What is the probability "
        "that it is cracked?",
        [Number(answer, points=4, mistakes=mistakes)],
        table=[
            ["Inspection", "If cracked", "If sound"],
            ["Ultrasound", percent(sound_hit), percent(sound_false)],
            ["Dye", percent(dye_hit), percent(dye_false)],
        ],
        hints=[
            "Work in odds, with one likelihood ratio for each result.",
            r"The dye's ratio is $P(\text{no flag} \mid \text{cracked}) / "
            r"P(\text{no flag} \mid \text{sound})$.",
        ],
        solution=[
            f"The prior odds are ${number(rate)} / {number(1 - rate)} = {number(prior)}$.",
            "The ultrasound's flag has the ratio "
            f"${number(sound_hit)} / {number(sound_false)} = {number(up)}$. The dye's silence has "
            f"${number(1 - dye_hit)} / {number(1 - dye_false)} = {number(down)}$.",
            "Independent results multiply, so the odds become "
            f"${number(prior)} × {number(up)} × {number(down)} = {number(odds)}$.",
            f"As a probability, that is ${number(odds)} / {number(1 + odds)} = {rounded(answer)}$.",
        ],
    )


@problem(
    "The beachcomber", "medium", section="What a result is worth depends on who takes the test"
)
def beachcomber(rng: Generator) -> Question:
    rate, hit = decimal(rng, 0.04, 0.2), decimal(rng, 0.55, 0.85)
    false = decimal(rng, 0.05, 0.25)
    beeps, missed = rate * hit + (1 - rate) * false, rate * (1 - hit)
    overlooked = missed / (1 - beeps)
    beeping = Number(
        beeps,
        prompt="What is the probability that it beeps over a patch picked at random?",
        mistakes=[
            Mistake(rate * hit, "That counts only the coins. It also beeps over empty sand."),
            Mistake(hit + false, "Weight each rate by the share of patches that it applies to."),
        ],
    )
    silent = Number(
        overlooked,
        prompt="It stays silent over a patch. What is the probability that a coin lies there?",
        points=2,
        mistakes=[
            Mistake(1 - hit, r"That is $P(\text{silent} \mid \text{coin})$, the other way round."),
            Mistake(missed, r"That is $P(\text{coin and silent})$. Divide by $P(\text{silent})$."),
        ],
    )
    return Question(
        f"On a busy beach, {percent(rate)} of the patches of sand hide a coin. A metal detector "
        f"beeps over {percent(hit)} of those, and over {percent(false)} of the others.",
        [beeping, silent],
        hints=[
            "A beep can come about in two ways. Add their probabilities.",
            "Of all the silent patches, what share hide a coin?",
        ],
        solution=[
            r"It beeps over a coin or over empty sand, so $P(\text{beep}) = "
            f"{number(rate)} × {number(hit)} + {number(1 - rate)} × {number(false)} = "
            f"{number(beeps)}$, and it is silent with probability {number(1 - beeps)}.",
            "A patch hides a coin that it misses with probability "
            f"${number(rate)} × {number(1 - hit)} = {number(missed)}$.",
            r"By Bayes' rule, $P(\text{coin} \mid \text{silent}) = "
            f"{frac(number(missed), number(1 - beeps))} = {rounded(overlooked)}$.",
        ],
    )


@problem("One improvement", "medium", section="Odds: Bayes' rule in your head")
def one_improvement(rng: Generator) -> Question:
    rate, hit = decimal(rng, 0.01, 0.04), decimal(rng, 0.4, 0.7, 0.05)
    false = decimal(rng, 0.04, 0.09)
    new_rate, new_hit = rate + decimal(rng, 0.01, 0.02), decimal(rng, 0.85, 0.95, 0.05)
    new_false = false - decimal(rng, 0.01, 0.03)
    by_rate = new_rate / (1 - new_rate) / (rate / (1 - rate))
    by_hit, by_false = new_hit / hit, false / new_false
    _, second, best = sorted([by_rate, by_hit, by_false])
    require(best > 1.05 * second)

    def option(label: str, factor: float, hint: str) -> Option:
        return Option(label, factor == best, "" if factor == best else f"Another does more. {hint}")

    options = [
        option(
            f"Flag {percent(new_hit)} of the faulty boards.",
            by_hit,
            "The odds grow by the ratio of the two sensitivities, not by their difference.",
        ),
        option(
            f"Flag only {percent(new_false)} of the good boards.",
            by_false,
            "The odds grow by the old false-positive rate over the new one.",
        ),
        option(
            f"Move it to a line where {percent(new_rate)} of the boards are faulty.",
            by_rate,
            "The odds after a flag grow by the same factor as the prior odds.",
        ),
    ]
    return Question(
        f"Of the circuit boards on a line, {percent(rate)} are faulty. A camera flags "
        f"{percent(hit)} of the faulty boards and {percent(false)} of the good ones. Which one "
        "change would most raise the probability that a flagged board is faulty?",
        [MultipleChoice(shuffled(rng, options), points=2)],
        hints=["By what factor does each change multiply the odds after a flag?"],
        solution=[
            "The odds after a flag are the prior odds, times the sensitivity, over the "
            "false-positive rate. Each change multiplies them by a factor of its own.",
            f"The new sensitivity gives ${number(new_hit)} / {number(hit)} = {number(by_hit)}$, "
            "and the new false-positive rate gives "
            f"${number(false)} / {number(new_false)} = {number(by_false)}$.",
            f"The other line gives $({number(new_rate)} / {number(1 - new_rate)}) / "
            f"({number(rate)} / {number(1 - rate)}) = {number(by_rate)}$.",
            f"Higher odds mean a higher probability, so take the largest factor, {number(best)}.",
        ],
    )
