"""Practice for the chapter on sampling."""

import math

from numpy.random import Generator

from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, frac, number, percent, pick, shuffled, whole
from ._problem import problem


@problem("An orbit on trial", "easy", section="Metropolis in a dozen lines")
def comet_orbit(rng: Generator) -> Question:
    prior, fit = decimal(rng, -6, -3, 0.1), decimal(rng, -95, -40, 0.1)
    rise = pick(rng, [-1, 1]) * decimal(rng, 0.15, 0.7, 0.05)
    drop = decimal(rng, 0.8, 2.4, 0.01)
    change = rise - drop
    answer = math.exp(change)
    mistakes = [
        Mistake(math.exp(-drop), "That compares the likelihoods alone. The prior counts too."),
        Mistake(
            answer / (1 + answer),
            "That is the proposal's share of the two heights. Metropolis uses their ratio.",
        ),
        Mistake(1 / answer, "The ratio is upside down: the proposal's height goes on top."),
    ]
    return Question(
        "An astronomer samples the posterior of a comet's orbit by the Metropolis algorithm, "
        "with moves that are as likely as their reverses. The table gives natural logarithms, "
        "for the present orbit and for one that has just been proposed. What is the probability "
        "that the proposal is accepted?",
        [Number(answer, points=2, mistakes=mistakes)],
        table=[
            ["Orbit", "Log-prior", "Log-likelihood"],
            ["Present", number(prior), number(fit)],
            ["Proposed", number(prior + rise), number(fit - drop)],
        ],
        hints=["In logarithms, a product is a sum and a ratio is a difference."],
        solution=[
            "The log of prior times likelihood is the sum of a row: "
            f"{number(prior + fit)} for the present orbit and {number(prior + fit + change)} for "
            "the proposed one. The evidence would only cancel in their ratio.",
            "This move is downhill, and is accepted with the ratio of the heights as its "
            rf"probability: $\exp({number(change)}) = {rounded(answer)}$.",
        ],
    )


@problem("The age of a hearth", "medium", section="Can you trust the chain?")
def age_of_a_hearth(rng: Generator) -> Question:
    steps, warm_up = whole(rng, 2000, 6000, 500), whole(rng, 500, 1000, 100)
    sd, first = whole(rng, 50, 150, 5), decimal(rng, 0.55, 0.7)
    rhos = [first, round(first**2, 2), round(first**3 - 0.03, 2), round(first**4 - 0.07, 2)]
    kept, total = steps - warm_up, sum(rhos)
    effective = kept / (1 + 2 * total)
    answer = sd / math.sqrt(effective)
    mistakes = [
        Mistake(sd / math.sqrt(kept), "That treats the draws as independent."),
        Mistake(
            sd * math.sqrt((1 + total) / kept),
            "Each autocorrelation counts twice, since a draw has neighbours on both sides.",
        ),
        Mistake(
            sd * math.sqrt((1 + 2 * total) / steps),
            "The warm-up was thrown away. Count only the draws that were kept.",
        ),
    ]
    return Question(
        "A laboratory samples the posterior of an ancient hearth's age. It runs a chain for "
        f"{steps:,} steps and discards the first {warm_up:,} as warm-up. The remaining draws have "
        f"a standard deviation of {sd} years and the autocorrelations in the table. Take all "
        "later autocorrelations to be zero. What is the standard error of the mean of these "
        "draws, in years?",
        [Number(answer, points=3, unit="years", mistakes=mistakes)],
        table=[
            ["Steps apart", "Autocorrelation"],
            *([k, number(r)] for k, r in enumerate(rhos, 1)),
        ],
        hints=["How many independent draws are the kept ones worth?"],
        solution=[
            f"The autocorrelations add up to {number(total)}, so the mean has "
            f"$1 + 2 × {number(total)} = {number(1 + 2 * total)}$ times the variance that "
            "independent draws would give it.",
            rf"The {kept:,} draws that were kept are therefore worth $n_{{\text{{eff}}}} = "
            f"{kept:,} / {number(1 + 2 * total)} = {number(effective)}$ independent ones.",
            rf"The standard error is ${sd} / \sqrt{{{number(effective)}}} = {rounded(answer)}$ "
            "years. That is the sampler's error. The doubt about the hearth's age is far larger, "
            "and a longer run would not shrink it.",
        ],
    )


@problem("Two beaches", "hard", section="The p-value and the Bayes factor")
def two_beaches(rng: Generator) -> Question:
    s1, f1, s2, f2 = whole(rng, 4, 8), whole(rng, 2, 3), whole(rng, 2, 3), whole(rng, 3, 7)
    prior = decimal(rng, 0.3, 0.8, 0.05)

    def evidence(s: int, f: int) -> float:
        return math.factorial(s) * math.factorial(f) / math.factorial(s + f + 1)

    def worked(s: int, f: int) -> str:
        factorials = frac(f"{s}! × {f}!", f"{s + f + 1}!")
        return f"${factorials} = {frac(1, f'{round(1 / evidence(s, f)):,}')}$"

    def posterior(factor: float) -> float:
        return prior * factor / (prior * factor + 1 - prior)

    def peak(s: int, f: int) -> float:
        return (s / (s + f)) ** s * (f / (s + f)) ** f

    shared, north, south = evidence(s1 + s2, f1 + f2), evidence(s1, f1), evidence(s2, f2)
    factor = shared / (north * south)
    answer, odds = posterior(factor), prior / (1 - prior) * factor
    mistakes = [
        Mistake(
            posterior(peak(s1 + s2, f1 + f2) / (peak(s1, f1) * peak(s2, f2))),
            "You compared the best fits, a contest that one rate can never win. Average each "
            "likelihood over its prior.",
        ),
        Mistake(factor, "That is the Bayes factor. Use it to update the warden's odds."),
        Mistake(1 - answer, "That is the probability of two separate rates."),
    ]
    return Question(
        "The table counts the turtle nests on two beaches. Before the count, a warden gave a "
        f"probability of {percent(prior)} to the hypothesis that the beaches share one rate "
        "of hatching, which has a flat prior. Otherwise each has its own rate, and the two "
        "have independent flat priors. Given the rates, nests hatch independently. For whole "
        r"numbers $s$ and $f$, the average of $\theta^s (1 - \theta)^f$ under a flat prior is "
        r"$\dfrac{s! × f!}{(s + f + 1)!}$. What is now the probability that the beaches share one "
        "rate?",
        [Number(answer, points=4, mistakes=mistakes)],
        table=[["Beach", "Hatched", "Failed"], ["North", s1, f1], ["South", s2, f2]],
        hints=[
            "Under each hypothesis, find the probability that just these nests hatch.",
            "One rate makes the beaches one sample. With two rates, their evidences multiply.",
        ],
        solution=[
            "With one rate, all the nests are one sample. The probability that just these ones "
            f"hatch is {worked(s1 + s2, f1 + f2)}.",
            f"With independent rates, the north has the evidence {worked(s1, f1)} and the south "
            f"{worked(s2, f2)}, and these multiply.",
            f"The Bayes factor in favour of one rate is ${round(1 / north):,} × "
            f"{round(1 / south):,} / {round(1 / shared):,} = {number(factor)}$.",
            f"It turns the prior odds of {number(prior / (1 - prior))} into {number(odds)}, which "
            f"is the probability ${number(odds)} / {number(1 + odds)} = {rounded(answer)}$.",
        ],
    )


@problem("The thickness of a glacier", "easy", section="Can you trust the chain?")
def thickness_of_a_glacier(rng: Generator) -> Question:
    sd, root, factor = whole(rng, 12, 60, 6), pick(rng, [10, 20, 25]), pick(rng, [2, 3, 6])
    error, times = sd / root, factor**2

    def option(width: float, noise: float, reply: str = "") -> Option:
        label = f"Standard deviation {number(width)}, standard error {float(f'{noise:.2g}'):g}"
        return Option(label, not reply, reply)

    options = [
        option(sd, error / factor),
        option(
            sd / factor,
            error / factor,
            "More draws are not more data. The posterior stays as wide as it was.",
        ),
        option(sd, error / times, "The error falls with the square root of the number of draws."),
        option(sd, error, "Correlated draws still add up: the effective sample size grows too."),
    ]
    return Question(
        "A geologist samples the posterior of a glacier's thickness. Her chains agree, and their "
        f"draws have a standard deviation of {sd} metres and an effective sample size of "
        f"{root**2}. She runs the same sampler again, to get {times} times as many draws. About "
        "what should she expect, in metres, for the standard deviation of the draws and the "
        "standard error of their mean?",
        [MultipleChoice(shuffled(rng, options), points=2)],
        hints=["Which of the two describes the glacier, and which the sampler?"],
        solution=[
            f"The standard deviation is the posterior's own width. It stays near {sd} until she "
            "takes more measurements.",
            f"The effective sample size grows to about {times * root**2:,}, and the standard error "
            rf"falls to ${sd} / \sqrt{{{times * root**2:,}}} = {rounded(error / factor)}$.",
        ],
    )


@problem("Which way did it face?", "medium", section="A walk on three states")
def which_way_it_faced(rng: Generator) -> Question:
    north, east = whole(rng, 20, 40), whole(rng, 8, 18)
    south, west = whole(rng, 1, 3), whole(rng, 4, 12)
    total, leaves = north + east + south + west, (east + west) / (2 * north)
    traffic = east + west + 2 * south
    stay = Number(
        1 - leaves,
        prompt="The walker is on north. What is the probability that it is there after one step?",
        points=1,
        mistakes=[
            Mistake(leaves, "That is the probability that it moves."),
            Mistake(north / total, "That is its share of the time in the long run."),
        ],
    )
    accepted = Number(
        traffic / total,
        prompt="In the long run, what proportion of all proposals is accepted?",
        points=2,
        mistakes=[
            Mistake(traffic / total / 2, "Count the traffic in both directions."),
            Mistake(
                (leaves + 1 + (1 + south / east) / 2 + (1 + south / west) / 2) / 4,
                "That counts the four states equally. Weight each by the time spent there.",
            ),
        ],
    )
    return Question(
        "An archaeologist asks which way the door of a vanished hut faced. The table gives prior "
        "times likelihood for each direction. A Metropolis walker proposes a quarter turn to the "
        "left or to the right, each with probability one half.",
        [stay, accepted],
        table=[
            ["Direction", "Weight"],
            ["North", north],
            ["East", east],
            ["South", south],
            ["West", west],
        ],
        hints=[
            "The walker stays when its proposal is refused.",
            r"In the long run, the traffic each way between neighbours is $q \min(p(i), p(j))$.",
        ],
        solution=[
            f"From north it moves with probability $({east}/{north} + {west}/{north}) / 2 = "
            f"{number(leaves)}$, and stays with probability {rounded(1 - leaves)}.",
            f"The weights add up to {total}. Between two neighbours, the traffic each way is half "
            "the probability of the lighter, and both ways together it is the whole of it.",
            f"Add over the four pairs: $({east} + {south} + {south} + {west}) / {total} = "
            f"{rounded(traffic / total)}$.",
        ],
    )
