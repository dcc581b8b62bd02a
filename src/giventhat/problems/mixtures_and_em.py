"""Practice for the chapter on mixtures and EM."""

import math

from numpy.random import Generator

from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, frac, number, percent, pick, shuffled, whole
from ._problem import problem


@problem("The age of a trout", "easy", section="Which component made this point?")
def age_of_a_trout(rng: Generator) -> Question:
    young, low, narrow = decimal(rng, 0.55, 0.8, 0.05), whole(rng, 9, 12), whole(rng, 2, 4)
    high, wide = low + whole(rng, 6, 8), whole(rng, 6, 10)
    length = low + decimal(rng, 2.5, 4.5, 0.1)

    def density(mean: float, variance: float) -> float:
        bell = math.exp(-((length - mean) ** 2) / (2 * variance))
        return bell / math.sqrt(2 * math.pi * variance)

    def share(first: float, second: float) -> float:
        return young * first / (young * first + (1 - young) * second)

    if_young, if_old = density(low, narrow), density(high, wide)
    answer = share(if_young, if_old)
    for_young, for_old = young * if_young, (1 - young) * if_old
    normal = r"\dfrac{1}{\sigma \sqrt{2 \pi}}\, e^{-(x - \mu)^2 / (2 \sigma^2)}"
    mistakes = [
        Mistake(
            if_young / (if_young + if_old),
            "That treats the two ages as equally common. Multiply each density by its weight.",
        ),
        Mistake(
            share(if_young * math.sqrt(narrow), if_old * math.sqrt(wide)),
            r"A wider bell is lower. Keep the factor $1 / \sigma$ in each density.",
        ),
        Mistake(
            share(density(low, narrow**2), density(high, wide**2)),
            r"You took the variances for standard deviations. They are $\sigma^2$ already.",
        ),
    ]
    return Question(
        f"In a stream, {percent(young)} of the trout are yearlings and the rest are older. In "
        f"centimetres, the yearlings' lengths are normal with mean {low} and variance {narrow}, "
        f"and the others' are normal with mean {high} and variance {wide}. A trout picked at "
        f"random is {number(length)} cm long. What is the responsibility of the yearlings' "
        "component for it?",
        [Number(answer, points=2, mistakes=mistakes)],
        hints=[
            "Make a Bayes table, with the weights as the prior and the densities as likelihoods.",
            f"A normal density is ${normal}$.",
        ],
        solution=[
            f"At a length of $x = {number(length)}$ cm, the normal density ${normal}$ is "
            f"{number(if_young)} for a yearling and {number(if_old)} for an older trout.",
            f"Times the weights, {number(young)} and {number(1 - young)}, these are "
            f"{number(for_young)} and {number(for_old)}.",
            "The responsibility is the yearlings' share of the total: "
            f"${frac(number(for_young), number(for_young + for_old))} = {rounded(answer)}$.",
        ],
    )


@problem("Quick calls and slow ones", "medium", section="Take turns")
def quick_calls(rng: Generator) -> Question:
    old = decimal(rng, 2, 3, 0.5)
    times = [whole(rng, 2, 3), whole(rng, 4, 6), whole(rng, 7, 9), whole(rng, 11, 15)]
    ranges = [(0.85, 0.95), (0.6, 0.8), (0.2, 0.45), (0.05, 0.1)]
    pieces = [decimal(rng, low, high, 0.05) for low, high in ranges]
    rows = list(zip(times, pieces, strict=True))
    count, total = sum(pieces), sum(r * x for x, r in rows)
    mean = total / count

    def squares(centre: float) -> float:
        return sum(r * (x - centre) ** 2 for x, r in rows)

    answer = squares(mean) / count
    weighted_times = " + ".join(f"{number(r)} × {x}" for x, r in rows)
    weighted_squares = " + ".join(f"{number(r)} × {number((x - mean) ** 2)}" for x, r in rows)
    mistakes = [
        Mistake(
            squares(old) / count,
            "You measured from the old mean. Find the new mean first, and measure from that.",
        ),
        Mistake(
            squares(mean) / len(rows),
            "Divide by the sum of the responsibilities. This component holds only part of "
            "each call.",
        ),
        Mistake(math.sqrt(answer), "That is the standard deviation. Give its square."),
    ]
    return Question(
        "A help desk fits a Gaussian mixture to the lengths of four calls. The component for "
        f"quick calls now has a mean of {number(old)} minutes, and an E step has just given it "
        "the responsibilities in the table. What variance does the M step give it, in square "
        "minutes?",
        [Number(answer, points=3, unit="square minutes", mistakes=mistakes)],
        table=[["Minutes", "Responsibility"], *([x, number(r)] for x, r in rows)],
        hints=["Find how many calls' worth of data the component holds, and then its new mean."],
        solution=[
            f"The responsibilities add up to {number(count)}, which is how many calls' worth of "
            "data the component holds.",
            f"The weighted lengths add up to ${weighted_times} = {number(total)}$, so the new mean "
            rf"is $\mu = {number(total)} / {number(count)} = {number(mean)}$. The old mean plays "
            "no further part.",
            "Weight the squared distances from the new mean in the same way: "
            f"${weighted_squares} = {number(squares(mean))}$. The variance is "
            rf"$\sigma^2 = {number(squares(mean))} / {number(count)} = {rounded(answer)}$.",
        ],
    )


@problem("The empty moth traps", "hard", section="Take turns")
def empty_moth_traps(rng: Generator) -> Question:
    traps, empty = whole(rng, 40, 70), whole(rng, 15, 26)
    moths = round((traps - empty) * decimal(rng, 1.8, 2.9, 0.1))
    failed, rate = decimal(rng, 0.15, 0.4, 0.05), decimal(rng, 1, 1.8, 0.1)
    none = math.exp(-rate)
    lit = (1 - failed) * none / ((1 - failed) * none + failed)
    count = traps - empty + empty * lit
    answer = moths / count
    above = f"{number(1 - failed)} × {number(none)}"
    below = f"{above} + {number(failed)}"
    mistakes = [
        Mistake(moths / traps, "That counts every trap as lit, though some lamps failed."),
        Mistake(
            moths / (traps - empty),
            "That counts every empty trap as failed, but a lit trap can be empty by chance.",
        ),
        Mistake(
            moths / (traps - empty + empty * (1 - failed)),
            "You divided the empty traps by the prior. Being empty is evidence of a failure, "
            "so use Bayes' rule.",
        ),
    ]
    return Question(
        f"A survey sets out {traps} light traps for a night. In the morning {empty} are empty, and "
        f"the others hold {moths} moths in all. A trap whose lamp failed to light catches nothing, "
        "but nobody knows which lamps failed. A lit trap catches a Poisson number of moths with "
        r"mean $\lambda$, and the traps are independent. You fit this mixture by EM, starting from "
        rf"a probability of {number(failed)} that a lamp fails and $\lambda = {number(rate)}$. "
        r"What is $\lambda$ after one round?",
        [Number(answer, points=4, mistakes=mistakes)],
        hints=[
            "The components are lit and failed. A lit trap is empty with probability "
            r"$e^{-\lambda}$.",
            "The likeliest mean of a Poisson is the average count. Weight each trap by the "
            "probability that it was lit.",
        ],
        solution=[
            "A trap that holds a moth was certainly lit. An empty one is in doubt: a failed trap "
            rf"is always empty, and a lit one with probability $e^{{-\lambda}} = {number(none)}$.",
            "So the E step gives the lit component, for each empty trap, the responsibility "
            f"${frac(above, below)} = {number(lit)}$.",
            f"That component then holds ${traps - empty} + {empty} × {number(lit)} = "
            f"{number(count)}$ traps' worth of data, and all of the moths.",
            "The M step takes its weighted mean: "
            rf"$\lambda = {moths} / {number(count)} = {rounded(answer)}$.",
        ],
    )


@problem("A bound for one pearl", "medium", section="A bound with the log inside")
def one_pearl(rng: Generator) -> Question:
    weight, guess = decimal(rng, 0.55, 0.8, 0.05), decimal(rng, 0.1, 0.4, 0.05)
    first, second = decimal(rng, 0.2, 0.45), decimal(rng, 0.04, 0.15)
    one, two = weight * first, (1 - weight) * second
    exact = math.log(one + two)
    bound = guess * math.log(one / guess) + (1 - guess) * math.log(two / (1 - guess))
    terms = " + ".join(
        rf"{number(q)} \log {frac(number(p), number(q))}"
        for q, p in [(guess, one), (1 - guess, two)]
    )
    likelihood = Number(
        exact,
        prompt="What is the log-likelihood of this one pearl?",
        points=1,
        mistakes=[
            Mistake(math.log(first + second), "Multiply each density by its weight."),
            Mistake(
                weight * math.log(first) + (1 - weight) * math.log(second),
                "That is an average of logs. Add the products first, and then take the log.",
            ),
        ],
    )
    lower = Number(
        bound,
        prompt=f"You guess that the pearl is from the lagoon with probability {number(guess)}. "
        "What is its evidence lower bound under that guess?",
        points=2,
        mistakes=[
            Mistake(exact, "The bound touches only if the guess is the responsibility."),
            Mistake(
                guess * math.log(one) + (1 - guess) * math.log(two),
                "Inside each log, divide the product by the guess.",
            ),
        ],
    )
    return Question(
        "A dealer models the diameters of her pearls as a mixture of two farms. The table gives "
        "each farm's weight, and its density at the diameter of one pearl. Use natural logarithms.",
        [likelihood, lower],
        table=[
            ["Farm", "Weight", "Density"],
            ["Lagoon", number(weight), number(first)],
            ["Bay", number(1 - weight), number(second)],
        ],
        hints=[
            "Start with the product column of the Bayes table.",
            r"The bound is $\sum_k q_k \log (p_k / q_k)$, for products $p_k$ and guesses $q_k$.",
        ],
        solution=[
            f"The products of weight and density are {number(one)} and {number(two)}. The "
            rf"log-likelihood is the log of their sum: $\log {number(one + two)} = "
            f"{rounded(exact)}$.",
            f"An E step would guess {number(one / (one + two))} for the lagoon, and make the bound "
            f"touch. Yours leaves it lower, at ${terms} = {rounded(bound)}$.",
        ],
    )


@problem("Four days of fitting", "medium", section="What can go wrong")
def four_days_of_fitting(rng: Generator) -> Question:
    eels = whole(rng, 150, 300, 10)
    base, price = -round(eels * decimal(rng, 3.6, 3.9)), 1.5 * math.log(eels)
    gain = round(price) + pick(rng, [-1, 1]) * whole(rng, 2, 5)
    days = shuffled(rng, ["Monday", "Tuesday", "Wednesday", "Thursday"])
    fits = [
        (2, base, gain < price, "A third component gains more here than BIC charges for it."),
        (3, base + gain, gain > price, "Its gain in log-likelihood does not pay BIC's penalty."),
        (2, base - whole(rng, 6, 20), False, "Another fit of the same size is likelier."),
        (3, base + whole(rng, 30, 60), False, "A component has collapsed onto a repeated value."),
    ]
    widths = [*(decimal(rng, 3, 6, 0.1) for _ in range(3)), 0.001]
    rows = {
        day: [day[:3], k, number(height), number(width)]
        for day, (k, height, _, _), width in zip(days, fits, widths, strict=True)
    }
    options = [
        Option(f"{day}'s fit", right, reply)
        for day, (_, _, right, reply) in zip(days, fits, strict=True)
    ]
    return Question(
        f"A biologist measures {eels} eels to the nearest centimetre. On each of four days she "
        "fits a Gaussian mixture to their lengths by EM, from a new start. Every component has "
        r"its own weight, mean and variance. The table gives the number of components $K$, the "
        r"natural log-likelihood $\ell$, and the least standard deviation of any component. She "
        "compares numbers of components by BIC. Which fit should she keep?",
        [MultipleChoice(shuffled(rng, options), points=3)],
        table=[
            ["Day", "$K$", r"$\ell$", r"Least $\sigma$"],
            *(rows[day] for day in ["Monday", "Tuesday", "Wednesday", "Thursday"]),
        ],
        hints=["Does every fit describe eels? Then count what a third component costs."],
        solution=[
            f"{days[3]}'s fit has collapsed: one component is a spike on a repeated length, and "
            f"its likelihood means nothing. {days[2]}'s is a poorer hill than {days[0]}'s.",
            rf"A third component has three parameters, which cost $3 \log {eels} = "
            f"{number(2 * price)}$ in BIC, and it earns $2 × {gain} = {2 * gain}$. She should keep "
            f"{days[1] if gain > price else days[0]}'s fit.",
        ],
    )
