"""Practice for the chapter on generalization."""

from math import comb, log, log2, log10, sqrt

from numpy.random import Generator

from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import frac, number, pick, shuffled, whole
from ._problem import problem, require


@problem("A promise about seedlings", "easy", section="A promise for one model")
def seedling_promise(rng: Generator) -> Question:
    n = whole(rng, 200, 900, 50)
    errors, delta = whole(rng, n // 50, n // 10), pick(rng, [0.01, 0.02, 0.05, 0.1])
    seen, margin = errors / n, sqrt(log(1 / delta) / (2 * n))
    answer = seen + margin
    under_root = frac(rf"\log {number(1 / delta)}", f"2 × {n}")
    mistakes = [
        Mistake(margin, "That is the margin. Add the measured error rate."),
        Mistake(
            seen + margin**2,
            r"You left out the root. The margin is $\sqrt{\log(1/\delta) / (2n)}$.",
        ),
        Mistake(
            seen + sqrt(log(2 / delta) / (2 * n)),
            r"That is the two-sided margin. A ceiling alone needs only $\log(1/\delta)$.",
        ),
        Mistake(seen + sqrt(log10(1 / delta) / (2 * n)), "The bound uses the natural logarithm."),
    ]
    return Question(
        "A weeding robot must tell crop from weed. Once its classifier is finished, it is tested "
        f"on {n} seedlings, drawn independently from those that it will meet, and gets {errors} "
        rf"wrong. By Hoeffding's one-sided bound with $\delta = {number(delta)}$, what ceiling can "
        "its makers put on its true error rate?",
        [Number(answer, points=2, mistakes=mistakes)],
        hints=[
            "The model was fixed before the test, so the margin is "
            r"$\sqrt{\log(1/\delta) / (2n)}$."
        ],
        solution=[
            rf"The measured error rate is $\hat L = {errors} / {n} = {number(seen)}$.",
            "The test played no part in making the model, so the margin for one model applies. "
            rf"With natural logs it is $\sqrt{{{under_root}}} = {number(margin)}$.",
            rf"They can promise $L \le {number(seen)} + {number(margin)} = {rounded(answer)}$.",
        ],
    )


@problem("Where the error comes from", "medium", section="Bias and variance")
def ferry_crossing(rng: Generator) -> Question:
    truth, noise = whole(rng, 40, 90), whole(rng, 2, 5)
    centre = truth + pick(rng, [-1, 1]) * whole(rng, 2, 5)
    guesses = [centre - whole(rng, 2, 7), centre + whole(rng, -1, 1), centre + whole(rng, 2, 7)]
    mean = sum(guesses) / 3
    bias, variance = mean - truth, sum((h - mean) ** 2 for h in guesses) / 3
    total = bias**2 + variance + noise**2
    answer = variance / total
    squares = " + ".join(number((h - mean) ** 2) for h in guesses)
    mistakes = [
        Mistake(
            variance / (total - noise**2),
            "You left out the noise, which even the true average would suffer.",
        ),
        Mistake(
            variance / (bias**2 + variance + noise),
            "The noise adds its variance. Square the standard deviation.",
        ),
        Mistake(
            (variance + bias**2) / total,
            "Variance is measured from the average prediction, not from the truth.",
        ),
    ]
    return Question(
        f"In a certain wind, a ferry's crossing takes {truth} minutes on average, with a standard "
        f"deviation of {noise} minutes. Depending on the sample that it is trained on, a model "
        f"predicts {guesses[0]}, {guesses[1]} or {guesses[2]} minutes for that wind, each with the "
        "same probability. A new crossing is independent of the sample. What fraction of the "
        "expected squared error on it is due to the variance of the predictions?",
        [Number(answer, points=3, mistakes=mistakes)],
        hints=[
            "The expected squared error is squared bias plus variance plus noise.",
            "The three predictions are the whole distribution, so their variance divides by three.",
        ],
        solution=[
            f"The average prediction is ${sum(guesses)} / 3$, so the bias is ${sum(guesses)} / 3 - "
            f"{truth} = {number(bias)}$, and its square is {number(bias**2)}.",
            "The variance is the mean squared distance from that average: "
            f"$({squares}) / 3 = {number(variance)}$.",
            rf"The noise adds $\sigma^2 = {noise}^2 = {noise**2}$, so the expected squared error "
            f"is ${number(bias**2)} + {number(variance)} + {noise**2} = {number(total)}$.",
            f"The variance's part is ${number(variance)} / {number(total)} = {rounded(answer)}$.",
        ],
    )


@problem("The dealer's checklist", "medium", section="Description length")
def used_car_checklist(rng: Generator) -> Question:
    signs, longest, n = whole(rng, 15, 30), whole(rng, 6, 10), whole(rng, 500, 2000, 100)
    length, errors = whole(rng, 3, 4), whole(rng, n // 25, n // 8)
    lists = comb(signs, length)
    choices = longest * lists * length

    def margin(complexity: float) -> float:
        return sqrt((complexity + log(20)) / (2 * n))

    seen = errors / n
    answer = seen + margin(log(choices))
    under_root = frac(f"{number(log(choices))} + {number(log(20))}", f"2 × {n:,}")
    mistakes = [
        Mistake(seen + margin(0), "That is for a rule fixed in advance. She chose hers."),
        Mistake(
            seen + margin(log(lists)),
            "She chose the size and the cut-off too. The prior has a factor for each choice.",
        ),
        Mistake(seen + margin(log2(choices)), "The surprise under the root is in nats, not bits."),
    ]
    return Question(
        f"A dealer knows {signs} warning signs of a bad used car. A rule is a set of signs and "
        "a cut-off: it calls a car bad if it shows at least that many of them. Before seeing any "
        f"data she fixes a prior. It picks the set's size $k$ from 1 to {longest}, then a set "
        "of that size, then a cut-off from 1 to $k$, each uniformly. She then searches the rules "
        f"on {n:,} cars, drawn independently from those that she will meet. Her favourite has "
        f"{length} signs and is wrong on {errors} of the cars. What ceiling does the Occam bound, "
        r"with $\delta = 0.05$, put on its risk?",
        [Number(answer, points=4, mistakes=mistakes)],
        hints=[
            "What probability does the prior give to this one rule? Multiply its three choices.",
            r"A rule with the prior probability $p(h)$ has the complexity $\log(1 / p(h))$. The "
            "order of the signs in a set does not matter.",
        ],
        solution=[
            f"The number of sets of {length} signs is "
            rf"$\binom{{{signs}}}{{{length}}} = {lists:,}$. So the prior gives her rule one chance "
            f"in ${longest} × {lists:,} × {length} = {choices:,}$.",
            rf"Its complexity is its surprise, $\log {choices:,} = {number(log(choices))}$ nats. "
            "The bound holds for all rules at once, so it does not matter how she searched.",
            rf"With $\log(1/\delta) = {number(log(20))}$, the margin is "
            rf"$\sqrt{{{under_root}}} = {number(answer - seen)}$.",
            f"The ceiling is ${errors} / {n:,} + {number(answer - seen)} = {rounded(answer)}$.",
        ],
    )


@problem("The shortlist", "medium", section="The price of choosing")
def shortlist_of_models(rng: Generator) -> Question:
    trained, kept = whole(rng, 30, 90, 5), whole(rng, 3, 8)
    used = pick(rng, ["validation", "test"])
    options = [
        Option("$M = 1$", False, "Only one model is reported, but this score helped to choose it."),
        Option(
            f"$M = {kept}$",
            used == "test",
            "The shortlist was fixed before the test set was used, but not before the other.",
        ),
        Option(
            f"$M = {trained}$",
            used == "validation",
            "That is safe for either set, but the test set chose only among the shortlist.",
        ),
        Option(
            f"$M = {trained * kept}$",
            False,
            "The second round makes no new models. Count models, and not comparisons.",
        ),
    ]
    return Question(
        f"A team trains {trained} classifiers, and shortlists the {kept} that do best on a "
        "validation set. Of those, it keeps the one that does best on a test set. The training, "
        "validation and test sets are drawn independently, like the future data. It wants a "
        f"ceiling on the winner's risk, from its error on the {used} set and the margin for the "
        "best of $M$. Which of these is the smallest $M$ that the union bound justifies?",
        [MultipleChoice(shuffled(rng, options), points=3)],
        hints=["Which list of candidates was fixed without looking at that set?"],
        solution=[
            "The bound must cover a list that holds the winner, and that owes nothing to the "
            "examples whose error is being used.",
            f"The shortlist was made without the test set, and $M = {kept}$ will do."
            if used == "test"
            else "The validation set chose the shortlist, which therefore will not do. The full "
            f"list will: $M = {trained}$.",
        ],
    )


@problem("What the sorter's slips cost", "hard", section="A promise for one model")
def sorters_slips(rng: Generator) -> Question:
    small, large = whole(rng, 2, 4), whole(rng, 8, 20)
    n, wasted, missed = whole(rng, 800, 2400, 100), whole(rng, 40, 90), whole(rng, 8, 30)
    seen, margin = (small * wasted + large * missed) / n, sqrt(log(20) / (2 * n))
    answer = seen + large * margin
    require(not 0.99 < answer <= 1)
    first = Number(
        seen,
        prompt="What is the empirical risk, in euros per tile?",
        points=1,
        unit="euros",
        mistakes=[
            Mistake((wasted + missed) / n, "That is the error rate. Weight each slip by its cost."),
            Mistake(
                seen * n / (wasted + missed), "Average over all the tiles, not just the slips."
            ),
        ],
    )
    second = Number(
        answer,
        prompt="Make one use of Hoeffding's one-sided bound, with $\\delta = 0.05$. What is the "
        "lowest ceiling that it puts on the risk, in euros per tile?",
        points=3,
        unit="euros",
        mistakes=[
            Mistake(seen + margin, "That margin is for a loss between 0 and 1, and this is not."),
            Mistake(large * margin, "That is the margin. Add the empirical risk."),
            Mistake(
                seen + (small + large) * margin,
                "One tile cannot suffer both slips. What is the most that it can cost?",
            ),
        ],
    )
    return Question(
        f"A finished classifier sorts tiles. Scrapping a sound tile loses {small} euros, shipping "
        f"a cracked one loses {large}, and a right decision loses nothing. On {n:,} test tiles, "
        f"drawn independently from those that it will meet, it scraps {wasted} sound ones and "
        f"ships {missed} cracked ones.",
        [first, second],
        hints=["The inequality needs a loss between 0 and 1. In what unit would this one be so?"],
        solution=[
            f"The mean loss is $({small} × {wasted} + {large} × {missed}) / {n:,} = "
            f"{rounded(seen)}$ euros.",
            f"Measured in units of {large} euros, the loss lies between 0 and 1. In those units "
            rf"the margin is $\sqrt{{\log 20 / {2 * n:,}}} = {number(margin)}$.",
            f"Back in euros, the ceiling is ${number(seen)} + {large} × {number(margin)} = "
            f"{rounded(answer)}$.",
        ],
    )
