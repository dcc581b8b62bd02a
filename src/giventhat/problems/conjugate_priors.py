"""Practice for the chapter on conjugate priors."""

from math import exp

from numpy.random import Generator

from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, frac, number, pick, shuffled, whole
from ._problem import problem, require


@problem("The octopus sticker", "easy", section="Smoothing")
def octopus_sticker(rng: Generator) -> Question:
    designs, opened = whole(rng, 40, 90), whole(rng, 60, 180)
    count, alpha = whole(rng, 2, 7), pick(rng, [0.2, 0.3, 0.4, 0.5, 2])
    total = opened + designs * alpha
    answer = (count + alpha) / total
    share = frac(f"{count} + {number(alpha)}", number(total))
    mistakes = [
        Mistake(count / opened, "That is the proportion, with no smoothing."),
        Mistake(
            (count + alpha) / (opened + alpha),
            "Every sticker gets a pseudo-count, and they all belong in the total.",
        ),
        Mistake(count / total, "This sticker gets its pseudo-count too. Add it on top."),
    ]
    return Question(
        f"Each packet of a cereal holds one of {designs} stickers, and some may be rarer than "
        f"others. Of the {opened} packets that a class has opened, {count} held the octopus. With "
        rf"add-$\alpha$ smoothing and $\alpha = {number(alpha)}$, what is the probability that the "
        "next packet holds the octopus?",
        [Number(answer, points=2, mistakes=mistakes)],
        hints=[
            r"Add $\alpha$ to the count of every sticker, seen or not, and take the proportion."
        ],
        solution=[
            f"Each of the {designs} stickers gets a pseudo-count of {number(alpha)}, which brings "
            f"the total to ${opened} + {designs} × {number(alpha)} = {number(total)}$.",
            f"The octopus's share of that is ${share} = {rounded(answer)}$.",
        ],
    )


@problem("The watch that gains", "medium", section="Noisy measurements: Normal and Normal")
def watch_that_gains(rng: Generator) -> Question:
    mean, spread = whole(rng, 2, 5), decimal(rng, 1.5, 2.5, 0.5)
    noise, centre = whole(rng, 4, 6), mean + whole(rng, 4, 8)
    readings = [centre + whole(rng, -5, 5) for _ in range(whole(rng, 3, 4))]
    n, total = len(readings), sum(readings)
    before, each = 1 / spread**2, 1 / noise**2

    def weighted(of_prior: float, of_each: float) -> float:
        return (of_prior * mean + of_each * total) / (of_prior + n * of_each)

    answer, after = weighted(before, each), before + n * each
    weighted_sum = before * mean + each * total
    listed = f"{', '.join(map(str, readings[:-1]))} and {readings[-1]}"
    mistakes = [
        Mistake(total / n, "That is the average of the readings. The prior pulls too."),
        Mistake(
            weighted(1 / spread, 1 / noise),
            "A precision is 1 over the variance. Square the standard deviations first.",
        ),
        Mistake(
            weighted(before, each / n),
            "That counts the readings' average as one reading. Each adds its own precision.",
        ),
    ]
    return Question(
        "A watchmaker's prior for the number of seconds that a watch gains in a day is normal, "
        f"with mean {mean} and standard deviation {number(spread)}. A quick test reads that "
        f"number with a normal error of mean 0 and standard deviation {noise}, independently each "
        f"time. On this watch it reads {listed}. What is the posterior mean, in seconds?",
        [Number(answer, points=3, unit="seconds", mistakes=mistakes)],
        hints=[
            "Turn each standard deviation into a precision, which is 1 over the variance.",
            "Average the prior's mean and all the readings, with their precisions as weights.",
        ],
        solution=[
            rf"The prior has the precision $\tau_0 = 1 / {number(spread)}^2 = {number(before)}$, "
            rf"and each reading has $\tau = 1 / {noise}^2 = {number(each)}$.",
            "Precisions add, so the posterior's is "
            rf"$\tau_0 + n \tau = {number(before)} + {n} × {number(each)} = {number(after)}$.",
            f"The readings add up to {total}. Weighting everything by its precision gives "
            f"${number(before)} × {mean} + {number(each)} × {total} = {number(weighted_sum)}$, "
            "so the posterior mean is "
            f"${frac(number(weighted_sum), number(after))} = {rounded(answer)}$ seconds.",
        ],
    )


@problem("Kilometres of pipe", "medium", section="Counting events: Gamma and Poisson")
def kilometres_of_pipe(rng: Generator) -> Question:
    shape, rate = whole(rng, 2, 5), whole(rng, 30, 60, 5)
    km1, years1 = whole(rng, 6, 14), whole(rng, 4, 7)
    km2, years2 = whole(rng, 3, 9), whole(rng, 2, 3)
    level = decimal(rng, 0.14, 0.24)
    bursts1 = round(level * km1 * years1) + whole(rng, -1, 2)
    bursts2 = round(level * km2 * years2) + whole(rng, -1, 2)
    ahead, km, bursts = whole(rng, 3, 10), km1 + km2, bursts1 + bursts2
    watched = km1 * years1 + km2 * years2
    a, b = shape + bursts, rate + watched
    answer = a / b * km * ahead
    mistakes = [
        Mistake(
            a / (rate + years1 + years2) * km * ahead,
            "You added only years to $b$. A long main gives more chances to burst than a short "
            "one, so count kilometre-years.",
        ),
        Mistake(bursts / watched * km * ahead, "That is from the records alone. Use the prior."),
        Mistake(a / b, "That is for one kilometre and one year. Scale it up."),
    ]
    return Question(
        r"A town's water mains burst at a steady, unknown rate of $\theta$ per kilometre per year. "
        r"Given $\theta$, the counts on different stretches and in different years are independent "
        rf"and Poisson. The prior for $\theta$ is $\operatorname{{Gamma}}({shape}, {rate})$, whose "
        f"mean is ${shape}/{rate}$. The table gives the records of the town's two mains. What is "
        f"the expected number of bursts on the two together in the next {ahead} years?",
        [Number(answer, points=4, unit="bursts", mistakes=mistakes)],
        table=[
            ["Main", "Kilometres", "Years watched", "Bursts"],
            ["North", km1, years1, bursts1],
            ["South", km2, years2, bursts2],
        ],
        hints=[
            "A main of $L$ kilometres, watched for $t$ years, has a Poisson count with the mean "
            r"$\theta L t$.",
            r"In $\operatorname{Gamma}(a, b)$, add the bursts to $a$, and the kilometre-years to "
            "$b$.",
        ],
        solution=[
            "The rate is per kilometre and year, so one period is a kilometre-year. The records "
            f"cover ${km1} × {years1} + {km2} × {years2} = {watched}$ of them, with {bursts} "
            "bursts.",
            f"The posterior has the shape $a = {shape} + {bursts} = {a}$ and the rate "
            f"$b = {rate} + {watched} = {b}$, so its mean is ${a} / {b} = {number(a / b)}$.",
            f"The forecast is for $({km1} + {km2}) × {ahead} = {km * ahead}$ kilometre-years. "
            rf"Given $\theta$ we expect ${km * ahead}\, \theta$ bursts, and averaging over the "
            f"posterior gives ${km * ahead} × {number(a / b)} = {rounded(answer)}$.",
        ],
    )


@problem("Islands to order", "easy", section="The Dirichlet distribution")
def islands_to_order(rng: Generator) -> Question:
    small, large = decimal(rng, 0.02, 0.1), whole(rng, 20, 90, 10)
    uneven = pick(rng, [True, False])
    wish = "nearly all of one terrain" if uneven else "shared about equally among the three"

    def prior(*alpha: float) -> str:
        return rf"$\operatorname{{Dir}}({', '.join(map(number, alpha))})$"

    options = [
        Option(
            prior(small, small, small),
            uneven,
            "Small pseudo-counts send each draw towards a corner, though the mean is the centre.",
        ),
        Option(
            prior(large, large, large),
            not uneven,
            "Large pseudo-counts gather the draws round their mean, which is the centre.",
        ),
        Option(prior(1, 1, 1), False, "That is flat: every mixture is as likely as every other."),
        Option(prior(large, small, small), False, "That makes nearly every island a forest."),
    ]
    return Question(
        "A game makes each island by drawing its shares of forest, marsh and rock from a Dirichlet "
        f"distribution. The designer wants a typical island to be {wish}, with no terrain "
        "favoured in the game as a whole. Which distribution suits her best?",
        [MultipleChoice(shuffled(rng, options), points=2)],
        hints=["One draw is one island. What sets the draws' mean, and what sets their scatter?"],
        solution=[
            r"The mean share of a terrain is $\alpha_k / \alpha_0$. To favour none, the three "
            "pseudo-counts must be equal.",
            "A low concentration puts the draws near the corners, and a high one puts them near "
            f"the mean. She wants {options[0 if uneven else 1].label}.",
        ],
    )


@problem("The lifeboat's refit", "hard", section="Counting events: Gamma and Poisson")
def lifeboat_refit(rng: Generator) -> Question:
    shape, rate = whole(rng, 1, 2), whole(rng, 2, 6)
    weeks, calls, away = whole(rng, 5, 16), whole(rng, 2, 5), whole(rng, 3, 6)
    a, b = shape + calls, rate + weeks
    expected, quiet = away * a / b, (b / (b + away)) ** a
    require(not 0.99 < expected <= 1)
    first = Number(
        expected,
        prompt="What is the expected number of calls during the refit?",
        points=1,
        unit="calls",
        mistakes=[
            Mistake(a / b, "That is for one week. The refit takes longer."),
            Mistake(away * shape / rate, "That is the prior's forecast. Use the record too."),
        ],
    )
    second = Number(
        quiet,
        prompt="What is the probability of no call at all during the refit?",
        points=3,
        mistakes=[
            Mistake(
                exp(-expected),
                "That treats the posterior mean as the true rate. Average over the posterior.",
            ),
            Mistake(b / (b + away), "You have lost a power. The shape belongs in the exponent."),
        ],
    )
    return Question(
        r"Calls to a new lifeboat station come at a steady, unknown rate of $\theta$ a week. Given "
        r"$\theta$, the weeks' counts are independent and Poisson. The prior for $\theta$ is "
        rf"$\operatorname{{Gamma}}({shape}, {rate})$, and the first {weeks} weeks bring {calls} "
        f"calls. The boat now goes away for a refit of {away} weeks.",
        [first, second],
        hints=[
            r"Given $\theta$, the chance of no call in $t$ weeks is $e^{-t \theta}$. Average that "
            "over the posterior.",
            r"You know the area under $\theta^{a - 1} e^{-b \theta}$, for any $b$.",
        ],
        solution=[
            rf"The posterior is $\operatorname{{Gamma}}(a, b)$ with $a = {a}$ and $b = {b}$. The "
            f"expected number of calls is ${away} × {a} / {b} = {rounded(expected)}$.",
            r"Given $\theta$, there is no call in $t$ weeks with probability $e^{-t \theta}$. "
            r"Multiplying the posterior's density by that turns $e^{-b \theta}$ into "
            r"$e^{-(b + t) \theta}$.",
            r"The area under the product is $b^a / \Gamma(a)$ times $\Gamma(a) / (b + t)^a$, "
            f"which is $({b} / {b + away})^{a} = {rounded(quiet)}$.",
        ],
    )
