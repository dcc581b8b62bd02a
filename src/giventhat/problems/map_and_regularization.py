"""Practice for the chapter on MAP and regularization."""

import math

from numpy.random import Generator

from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, frac, number, pick, shuffled, whole
from ._problem import problem, require


@problem("Grafting walnuts", "easy", section="One number from a whole posterior")
def walnut_grafts(rng: Generator) -> Question:
    tried, took = whole(rng, 12, 30), whole(rng, 2, 6)
    alpha, beta = whole(rng, 3, 6), whole(rng, 4, 9)
    failed = tried - took
    answer = (took + alpha - 1) / (tried + alpha + beta - 2)
    mistakes = [
        Mistake(took / tried, "That is the MLE, which leaves out the prior."),
        Mistake(
            (took + alpha) / (tried + alpha + beta),
            r"That is the posterior's mean. Its peak counts $\alpha - 1$ and $\beta - 1$, not "
            r"$\alpha$ and $\beta$.",
        ),
        Mistake(
            (took + alpha - 1) / (took + tried + alpha + beta - 2),
            "You counted every graft as a failure. Subtract those that took.",
        ),
    ]
    return Question(
        f"A nursery tries a new way to graft walnut trees. Of {tried} grafts, {took} take. Given "
        r"$\theta$, each takes independently with probability $\theta$, and the prior for $\theta$ "
        rf"is $\operatorname{{Beta}}({alpha}, {beta})$. What is the MAP estimate of $\theta$?",
        [Number(answer, points=2, mistakes=mistakes)],
        hints=["The log-prior looks like the log-likelihood of some extra grafts. How many?"],
        solution=[
            "The log-likelihood is "
            rf"$\ell(\theta) = {took} \log \theta + {failed} \log(1 - \theta)$. Apart from a "
            rf"constant, the log-prior is ${alpha - 1} \log \theta + {beta - 1} \log(1 - \theta)$.",
            f"Their sum is the log-likelihood of {took + alpha - 1} successes and "
            f"{failed + beta - 1} failures, which peaks at the proportion of successes: "
            f"${frac(took + alpha - 1, tried + alpha + beta - 2)} = {rounded(answer)}$.",
        ],
    )


@problem("Will the loaf rise?", "medium", section="Walking downhill")
def rising_loaves(rng: Generator) -> Question:
    w1, w2 = decimal(rng, 0.3, 0.9, 0.1), decimal(rng, -0.9, -0.3, 0.1)
    penalty, size = decimal(rng, 0.1, 0.3, 0.05), decimal(rng, 0.4, 0.8, 0.1)
    a1, a2 = decimal(rng, 1.5, 3, 0.5), decimal(rng, 1.5, 3, 0.5)
    b1, b2 = decimal(rng, -2, -0.5, 0.5), decimal(rng, -2, -0.5, 0.5)
    za, zb = round(w1 * a1 + w2 * a2, 10), round(w1 * b1 + w2 * b2, 10)
    pa, pb = 1 / (1 + math.exp(-za)), 1 / (1 + math.exp(-zb))
    slope_a, slope_b = (pa - 1) * a1, pb * b1
    slope, pull = (slope_a + slope_b) / 2, 2 * penalty * w1
    answer = w1 - size * (slope + pull)
    require(abs(slope + pull) > 0.05 and abs(answer - 1) > 0.02)
    mistakes = [
        Mistake(
            w1 - size * slope,
            r"You left out the penalty, which adds $2 \lambda w_1$ to the derivative.",
        ),
        Mistake(
            w1 - size * (slope + pull / 2),
            r"The derivative of $\lambda w_1^2$ is $2 \lambda w_1$, with a 2.",
        ),
        Mistake(
            w1 - size * (2 * slope + pull),
            "The loss is a mean, so divide the loaves' summed derivatives by their number.",
        ),
        Mistake(w1 + size * (slope + pull), "The gradient points uphill. Subtract the step."),
    ]
    return Question(
        "A baker predicts whether a loaf will rise by logistic regression with no intercept. "
        "The inputs are its warmth $x_1$ and its salt $x_2$, each measured from the usual "
        f"amount. The weights now stand at $w_1 = {number(w1)}$ and $w_2 = {number(w2)}$. She "
        "minimizes the mean loss (in natural logarithms) over the two loaves in the table, plus "
        rf"${number(penalty)}\, (w_1^2 + w_2^2)$. What is $w_1$ after one step of gradient descent "
        rf"with $\eta = {number(size)}$?",
        [Number(answer, points=3, mistakes=mistakes)],
        table=[
            ["Loaf", "$x_1$", "$x_2$", "$y$"],
            ["Rose", number(a1), number(a2), 1],
            ["Stayed flat", number(b1), number(b2), 0],
        ],
        hints=[
            r"Find each loaf's score $w \cdot x$, and from that its probability $p$ of rising.",
            r"The derivative for $w_1$ is the mean of $(p - y)\, x_1$, plus $2 \lambda w_1$.",
        ],
        solution=[
            rf"The scores $w \cdot x$ are {number(za)} and {number(zb)}. The sigmoid turns them "
            f"into the probabilities {number(pa)} and {number(pb)}.",
            r"For $w_1$, each loaf's loss has the partial derivative $(p - y)\, x_1$. That is "
            f"${number(pa - 1)} × {number(a1)} = {number(slope_a)}$ for the first and "
            f"${number(pb)} × ({number(b1)}) = {number(slope_b)}$ for the second. Their mean is "
            f"{number(slope)}.",
            rf"The penalty adds $2 \lambda w_1 = 2 × {number(penalty)} × {number(w1)} = "
            f"{number(pull)}$, which makes {number(slope + pull)}.",
            "A step against the gradient leads to "
            f"${number(w1)} - {number(size)} × ({number(slope + pull)}) = {rounded(answer)}$.",
        ],
    )


@problem("The vet's opinion", "hard", section="A penalty is a prior")
def vets_opinion(rng: Generator) -> Question:
    cows, factor = whole(rng, 40, 300, 5), pick(rng, [1.5, 2, 2.5, 3, 4, 5, 6])
    sd = math.log(factor) / 2
    answer = 1 / (2 * cows * sd**2)
    below = f"2 × {cows} × {number(sd**2)}"
    mistakes = [
        Mistake(
            2 / (cows * factor**2),
            "A weight adds to the log-odds. Take the logarithm of her factor first.",
        ),
        Mistake(
            1 / (2 * cows * sd), "The formula wants the variance. Square the standard deviation."
        ),
        Mistake(answer / 4, "Her limit is two standard deviations from 0, and you took one."),
        Mistake(answer * cows, "That would suit a summed loss. This one is a mean."),
    ]
    return Question(
        f"You are fitting a logistic regression to the records of {cows} cows, to predict "
        "lameness. A vet says that one more unit of any input is as likely to lower the odds "
        "of lameness as to raise them, and would hardly multiply or divide them by more than "
        f"{number(factor)}. You give the weights independent normal priors, with her limits two "
        "standard deviations from the mean. Your program minimizes the mean loss (in natural "
        r"logarithms) plus $\lambda$ times the sum of the squared weights. Which $\lambda$ makes "
        "it find the MAP?",
        [Number(answer, points=4, mistakes=mistakes)],
        hints=[
            "If an input with weight $w$ rises by one unit, what happens to the odds?",
            r"Find the prior's standard deviation $\sigma_0$, and then use "
            r"$\lambda = \dfrac{1}{2 n \sigma_0^2}$.",
        ],
        solution=[
            "One more unit adds the weight $w$ to the log-odds, so it "
            "multiplies the odds by $e^w$. Her limits are therefore "
            rf"$w = \pm \log {number(factor)} = \pm {number(2 * sd)}$.",
            "The prior has the mean 0 and the standard deviation "
            rf"$\sigma_0 = {number(2 * sd)} / 2 = {number(sd)}$, "
            rf"so $\sigma_0^2 = {number(sd**2)}$.",
            "Apart from a constant, minus the log-prior is the sum of the squared weights over "
            r"$2 \sigma_0^2$. The program divides the log-likelihood by $n$, so this must be "
            rf"divided by $n$ too: $\lambda = {frac(1, below)} = {rounded(answer)}$.",
        ],
    )


@problem("A change of units", "medium", section="Ridge regression, on real cars")
def change_of_units(rng: Generator) -> Question:
    goal, name, large, small, factor = pick(
        rng,
        [
            ("a seal's mass", "length", "metres", "centimetres", 100),
            ("a lamb's price", "mass", "kilograms", "grams", 1000),
            ("a repair's cost", "duration", "hours", "minutes", 60),
        ],
    )
    grows, penalty = pick(rng, [True, False]), decimal(rng, 0.1, 0.9, 0.1)
    standardized = pick(rng, [True, False, False])
    old, new = (large, small) if grows else (small, large)
    step = "standardizes the input" if standardized else "centres the input but does not rescale it"
    options = [
        Option(
            "It is steeper than before.",
            grows and not standardized,
            "That happens if the fit sees larger inputs, which need only small and cheap weights.",
        ),
        Option(
            "It is flatter than before.",
            not grows and not standardized,
            "That happens if the fit sees smaller inputs, which need large and costly weights.",
        ),
        Option(
            "It is the same as before.",
            standardized,
            "That holds with no penalty, or if the input is standardized.",
        ),
    ]
    right = next(option.label for option in options if option.right)
    size, cost = ("smaller", "less") if grows else ("larger", "more")
    return Question(
        f"A program predicts {goal} from its {name}, and finds a rising line. It {step}, and "
        rf"minimizes the mean squared error plus ${number(penalty)}\, w^2$, where $w$ is the "
        f"input's weight. You convert the {name} from {old} to {new}, and fit again. Drawn on the "
        "original axes, how does the new line compare with the old?",
        [MultipleChoice(shuffled(rng, options), points=3)],
        hints=["Which weight would give the old predictions? Would its penalty be the same?"],
        solution=[
            f"The conversion {'multiplies' if grows else 'divides'} the input by {factor:,}, and "
            "its standard deviation too.",
            f"Standardizing cancels that factor, and the fit sees the same numbers. {right}"
            if standardized
            else f"Any line now needs a weight {factor:,} times {size}, and pays {cost} penalty "
            f"for the same errors. The fit is pulled {cost} strongly towards a flat line. {right}",
        ],
    )


@problem("Four gas bills", "medium", section="Cross-validation")
def four_gas_bills(rng: Generator) -> Question:
    usual = whole(rng, 60, 120)
    bills = [usual + whole(rng, -25, 25) for _ in range(4)]
    mean = sum(bills) / 4
    own = [mean - bill for bill in bills]
    left_out = [(sum(bills) - bill) / 3 - bill for bill in bills]
    fitted, fresh = (math.sqrt(sum(e**2 for e in errors) / 4) for errors in (own, left_out))
    require(fitted > 3)
    first = Number(
        fitted,
        prompt="Fitted to all four bills, what is its root mean squared error on them, in pounds?",
        points=1,
        unit="pounds",
        mistakes=[
            Mistake(fitted**2, "That is the mean squared error. Take its root."),
            Mistake(2 * fitted, "Average the squared errors before you take the root."),
        ],
    )
    second = Number(
        fresh,
        prompt="What is its root mean squared error by cross-validation, leaving out one bill at "
        "a time, in pounds?",
        points=2,
        unit="pounds",
        mistakes=[
            Mistake(fitted, "Each bill must be predicted by a fit that never saw it."),
            Mistake(fresh**2, "That is the mean squared error. Take its root."),
        ],
    )
    return Question(
        f"Four flats in a block have gas bills of {bills[0]}, {bills[1]}, {bills[2]} and "
        f"{bills[3]} pounds. The simplest linear regression has an intercept and no inputs: it "
        "predicts the mean of the bills that it was fitted to.",
        [first, second],
        hints=["With one bill left out, the prediction for it is the mean of the other three."],
        solution=[
            f"The mean is {number(mean)}, and the errors are {', '.join(map(number, own))}. The "
            f"root of their mean square is {rounded(fitted)} pounds.",
            "Predicting each bill by the mean of the other three gives the errors "
            f"{', '.join(map(number, left_out))}. Each is a third larger, since the bill no longer "
            "pulls the fit towards itself.",
            f"The root of their mean square is {rounded(fresh)} pounds.",
        ],
    )
