"""Practice for the chapter on Beta updating."""

import math

from numpy.random import Generator

from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, frac, number, shuffled, whole
from ._problem import problem, require


@problem("A new glaze", "easy", section="The next flip")
def new_glaze(rng: Generator) -> Question:
    alpha, beta = whole(rng, 2, 5), whole(rng, 4, 9)
    good, bad = whole(rng, 8, 24), whole(rng, 2, 7)
    a, b = alpha + good, beta + bad
    answer = a / (a + b)
    mistakes = [
        Mistake(
            good / (good + bad),
            "That is the proportion in the data alone. Add the prior's pseudo-counts.",
        ),
        Mistake(a / (a + b + good), r"Add only the failures to $\beta$, not all the bowls."),
        Mistake(alpha / (alpha + beta), "That was her forecast before she fired any bowls."),
    ]
    return Question(
        "A potter is trying a new glaze. Each bowl comes out smooth with an unknown "
        r"probability $\theta$, independently given $\theta$, and her prior for $\theta$ is "
        rf"$\operatorname{{Beta}}({alpha}, {beta})$. She fires {good + bad} bowls, and {good} come "
        "out smooth. What is the probability that the next one does?",
        [Number(answer, points=2, mistakes=mistakes)],
        hints=[
            r"Add the successes to $\alpha$ and the failures to $\beta$. The forecast is the new "
            "mean."
        ],
        solution=[
            f"There were {good} successes and {bad} failures, so the posterior has "
            rf"$\alpha = {alpha} + {good} = {a}$ and $\beta = {beta} + {bad} = {b}$.",
            r"The probability of a smooth bowl is $\theta$ averaged over the posterior, which is "
            f"its mean: ${frac(a, f'{a} + {b}')} = {rounded(answer)}$.",
        ],
    )


@problem("Drilling for water", "medium", section="The next flip")
def drilling_for_water(rng: Generator) -> Question:
    alpha, beta = whole(rng, 1, 2), whole(rng, 2, 7)
    wet, dry, more = whole(rng, 0, 2), whole(rng, 3, 10), whole(rng, 3, 5)
    a, b = alpha + wet, beta + dry
    all_dry = math.prod((b + i) / (a + b + i) for i in range(more))
    answer = 1 - all_dry
    chain = " × ".join(frac(b + i, a + b + i) for i in range(more))
    mistakes = [
        Mistake(
            1 - (b / (a + b)) ** more,
            r"That plugs in the mean. The boreholes are independent only given $\theta$, so update "
            "after each dry one.",
        ),
        Mistake(all_dry, "That is the probability that they are all dry."),
        Mistake(a / (a + b), "That is for the next borehole alone."),
    ]
    return Question(
        "In a dry valley, each borehole finds water with an unknown probability "
        r"$\theta$, independently given $\theta$. A geologist's prior for $\theta$ is "
        rf"$\operatorname{{Beta}}({alpha}, {beta})$. Of the first {wet + dry} boreholes, {dry} are "
        f"dry. There is money for {more} more. What is the probability that at least one of those "
        "finds water?",
        [Number(answer, points=3, mistakes=mistakes)],
        hints=[
            "Find the probability that they are all dry.",
            r"Use the chain rule. Each dry borehole adds 1 to $\beta$ before the next is drilled.",
        ],
        solution=[
            rf"The posterior has $\alpha = {alpha} + {wet} = {a}$ and $\beta = {beta} + {dry} = "
            f"{b}$, so the next borehole is dry with probability ${b}/{a + b}$.",
            r"Each dry borehole adds 1 to $\beta$, which makes another more likely. By the chain "
            f"rule, all {more} are dry with probability ${chain} = {number(all_dry)}$.",
            "At least one finds water with probability "
            f"$1 - {number(all_dry)} = {rounded(answer)}$.",
        ],
    )


@problem("The star instructor", "medium", section="Eighteen baseball players")
def star_instructor(rng: Generator) -> Question:
    pupils, mean = whole(rng, 20, 40, 5), decimal(rng, 0.42, 0.56)
    luck = mean * (1 - mean) / pupils
    spread = round(math.sqrt(luck * decimal(rng, 1.25, 1.7)), 3)
    passed = round(pupils * (mean + spread * decimal(rng, 2, 2.7)))
    skill = spread**2 - luck
    concentration = mean * (1 - mean) / skill - 1

    def shrunk(votes: float) -> float:
        return (votes * mean + passed) / (votes + pupils)

    answer = shrunk(concentration)
    one_pupil = f"{number(mean)} × {number(1 - mean)}"
    updated = frac(
        f"{number(mean * concentration)} + {passed}", f"{number(concentration)} + {pupils}"
    )
    mistakes = [
        Mistake(
            passed / pupils,
            "That is her record, luck included. Shrink it towards the other instructors.",
        ),
        Mistake(
            shrunk(mean * (1 - mean) / spread**2 - 1),
            "That takes all the spread in the list for skill. First subtract the variance "
            "that luck alone would give.",
        ),
        Mistake(mean, "That is the prior's mean. Her own pupils get votes too."),
    ]
    return Question(
        f"A county lists its many driving instructors by the share of their last {pupils} pupils "
        f"who passed. The shares have a mean of {number(mean)} and a standard deviation of "
        f"{number(spread)}. Given an instructor's true rate, pupils pass independently. Fit a "
        "Beta prior to the true rates by the method of moments, taking the variance due to luck "
        "to be that of an instructor whose true rate is the mean. One instructor had "
        f"{passed} passes. What is the posterior mean of her true rate?",
        [Number(answer, points=4, mistakes=mistakes)],
        hints=[
            "The variance of the shares is that of the true rates plus that of the luck.",
            r"A Beta with mean $m$ has the variance $\dfrac{m\, (1 - m)}{\alpha + \beta + 1}$. "
            r"Solve for $\alpha + \beta$.",
        ],
        solution=[
            f"Luck alone gives a share of {pupils} pupils the variance "
            f"${frac(one_pupil, pupils)} = {number(luck)}$.",
            "By the law of total variance, the true rates have what is left: "
            f"${number(spread)}^2 - {number(luck)} = {number(skill)}$.",
            f"The Beta with that variance and the mean {number(mean)} has the concentration "
            rf"$\alpha + \beta = {frac(one_pupil, number(skill))} - 1 = "
            rf"{number(concentration)}$, of which $\alpha = {number(mean)} × "
            f"{number(concentration)} = {number(mean * concentration)}$.",
            f"Adding her record gives the posterior mean ${updated} = {rounded(answer)}$.",
        ],
    )


@problem("Two anglers", "easy", section="How much does the prior matter?")
def two_anglers(rng: Generator) -> Question:
    alpha, beta = whole(rng, 2, 9), whole(rng, 2, 9)
    caught, blank, times = whole(rng, 1, 5), whole(rng, 1, 5), whole(rng, 3, 6)
    trips, mean = caught + blank, alpha / (alpha + beta)
    require(abs(caught / trips - mean) > 0.08)
    above = caught / trips > mean
    moves = "Both forecasts lie between the prior's mean and the proportion. "
    options = [
        Option(
            "Ada, who has the longer record",
            above,
            moves + "More data pull harder towards the proportion, and that can be downwards.",
        ),
        Option(
            "Ben, who has the shorter record",
            not above,
            moves + "Fewer data leave one nearer the prior's mean. Is that the higher of the two?",
        ),
        Option(
            "Neither, as their proportions are equal",
            False,
            "A proportion forgets how much data it came from. The posterior does not.",
        ),
        Option(
            "Whoever did better on recent trips",
            False,
            r"While $\theta$ stays the same, only the counts matter, and not their order.",
        ),
    ]
    ada = frac(alpha + times * caught, alpha + beta + times * trips)
    ben = frac(alpha + caught, alpha + beta + trips)
    return Question(
        r"Each angler in a club has a fixed probability $\theta$ of catching a fish on a trip, "
        r"and given $\theta$ the trips are independent. Your priors for Ada and Ben are "
        rf"independent, and both are $\operatorname{{Beta}}({alpha}, {beta})$. Ada has caught a "
        f"fish on {times * caught} of {times * trips} trips, and Ben on {caught} of {trips}. Who "
        "is more likely to catch one on the next trip?",
        [MultipleChoice(shuffled(rng, options), points=2)],
        hints=["Compare their proportion with the prior's mean. Who is pulled further from it?"],
        solution=[
            f"Both have the proportion {number(caught / trips)}, which is "
            f"{'above' if above else 'below'} the prior's mean of {number(mean)}.",
            f"Ada's longer record pulls her further {'up' if above else 'down'}. Her forecast is "
            f"${ada}$ and Ben's is ${ben}$, which makes {'Ada' if above else 'Ben'} the likelier.",
        ],
    )


@problem("The string that will not light", "hard", section="The next flip")
def dark_string(rng: Generator) -> Question:
    alpha, beta, bulbs = whole(rng, 1, 3), whole(rng, 8, 30), whole(rng, 4, 6)
    total = alpha + beta
    mean = alpha / total

    def lights(total: int) -> float:
        return math.prod((beta + i) / (total + i) for i in range(bulbs))

    def chain(total: int) -> str:
        return " × ".join(frac(beta + i, total + i) for i in range(bulbs))

    dark, dark_if_dead = 1 - lights(total), 1 - lights(total + 1)
    answer = mean * dark_if_dead / dark
    mistakes = [
        Mistake(
            (alpha + 1) / (total + bulbs),
            "That takes exactly one bulb to be dead. There may be more.",
        ),
        Mistake(mean, "That is the prior's mean. The dark string is evidence about the batch."),
        Mistake(
            (alpha + bulbs) / (total + bulbs),
            "That takes every bulb to be dead, but one is enough to keep the string dark.",
        ),
    ]
    return Question(
        r"Each bulb from an old batch is dead with an unknown probability $\theta$, independently "
        rf"given $\theta$, and your prior is $\operatorname{{Beta}}({alpha}, {beta})$. You fit "
        f"{bulbs} of them to a sound string of lights, which stays dark: at least one is dead. "
        "What is the probability that a spare bulb from the same batch is dead?",
        [Number(answer, points=4, mistakes=mistakes)],
        hints=[
            "You have no counts to add, and the posterior is no Beta. Use Bayes' rule on the "
            "spare bulb.",
            "The order of the bulbs does not matter. Had you tried the spare first and found it "
            "dead, how likely would a dark string be?",
        ],
        solution=[
            f"By the chain rule, all the bulbs work with probability ${chain(total)}$. The string "
            f"is dark otherwise, with probability {number(dark)}.",
            rf"The spare is dead with prior probability {number(mean)}, and that would add 1 to "
            rf"$\alpha$. The string would then light with probability ${chain(total + 1)}$, and "
            f"be dark with probability {number(dark_if_dead)}.",
            f"Bayes' rule gives ${number(mean)} × {number(dark_if_dead)} / {number(dark)} = "
            f"{rounded(answer)}$.",
        ],
    )
