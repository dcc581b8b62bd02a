"""Practice for the chapter on cause and effect."""

from numpy.random import Generator

from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, frac, number, percent, pick, shuffled, whole
from ._problem import problem


@problem("Review every change", "easy", section="The same rates, with other weights")
def review_every_change(rng: Generator) -> Question:
    large, among_reviewed = decimal(rng, 0.12, 0.35), decimal(rng, 0.6, 0.85)
    small_rate, large_rate = decimal(rng, 0.02, 0.08), decimal(rng, 0.16, 0.35)
    unreviewed = small_rate + decimal(rng, 0.02, 0.05), large_rate + decimal(rng, 0.08, 0.2)

    def pooled(share: float, rates: tuple[float, float] = (small_rate, large_rate)) -> float:
        return (1 - share) * rates[0] + share * rates[1]

    mistakes = [
        Mistake(
            pooled(among_reviewed),
            "That is the rate seen among the changes that are reviewed now. Under the new rule, "
            "the reviewed changes are all the changes.",
        ),
        Mistake(pooled(0.5), "The two sizes are not equally common. Weight each by its share."),
        Mistake(pooled(large, unreviewed), "That is the rate if no change were reviewed."),
    ]
    return Question(
        f"Of a team's changes to its code, {percent(large)} are large. Of those that get a review, "
        f"{percent(among_reviewed)} are large. The table gives the probability that a change "
        "brings a bug. Size is the only common cause of reviews and bugs. If every change had to "
        "be reviewed, what would be the probability that a change brings a bug?",
        [Number(pooled(large), points=2, mistakes=mistakes)],
        table=[
            ["Size", "Reviewed", "Not reviewed"],
            ["Small", percent(small_rate), percent(unreviewed[0])],
            ["Large", percent(large_rate), percent(unreviewed[1])],
        ],
        hints=["The rule changes who gets a review. Does it change how many changes are large?"],
        solution=[
            "The rule cuts the arrow from size to review, and leaves the mix of sizes alone. Use "
            "the rates with a review, weighted by the shares among all changes.",
            f"That gives ${number(1 - large)} × {number(small_rate)} + {number(large)} × "
            f"{number(large_rate)} = {rounded(pooled(large))}$.",
        ],
    )


@problem("Houses without a heat pump", "medium", section="Weights in place of a lottery")
def houses_without_a_pump(rng: Generator) -> Question:
    fitted = whole(rng, 600, 900, 10)
    scores = [decimal(rng, low, low + 0.15, 0.05) for low in (0.05, 0.3, 0.65)]
    counts = [whole(rng, 60, 120, 5), whole(rng, 20, 50, 5), whole(rng, 6, 15)]
    bills = [whole(rng, low, low + 300, 10) for low in (700, 1100, 1600)]
    weights = [n * e / (1 - e) for n, e in zip(counts, scores, strict=True)]

    def mean(by: list[float]) -> float:
        return sum(w * bill for w, bill in zip(by, bills, strict=True)) / sum(by)

    answer = mean(weights) - fitted
    mistakes = [
        Mistake(
            mean([float(n) for n in counts]) - fitted,
            "That counts every house equally. Weight each by its odds of having a pump.",
        ),
        Mistake(
            mean([n * e for n, e in zip(counts, scores, strict=True)]) - fitted,
            "You weighted by the propensity scores. Turn them into odds first.",
        ),
        Mistake(
            mean([e / (1 - e) for e in scores]) - fitted,
            "The odds are the weight of one house. Multiply by the number of houses.",
        ),
    ]
    products = " + ".join(f"{number(w)} × {b:,}" for w, b in zip(weights, bills, strict=True))
    totals = ", ".join(
        f"${n} × {frac(number(e), number(1 - e))} = {number(w)}$"
        for n, e, w in zip(counts, scores, weights, strict=True)
    )
    return Question(
        f"The houses of a village that have a heat pump pay a mean of {fitted} euros a year for "
        "heating. The table describes those without one. A propensity score is the probability "
        "that a house of that kind has a pump, and the kind of house is the only confounder. How "
        "much do the pumps save the houses that have them, on average, in euros a year?",
        [Number(answer, points=3, unit="euros", mistakes=mistakes)],
        table=[
            ["Kind", "Houses", "Propensity score", "Mean bill"],
            *(
                [kind, n, number(e), number(bill)]
                for kind, n, e, bill in zip(
                    ["Terraced", "Detached", "Farmhouse"], counts, scores, bills, strict=True
                )
            ),
        ],
        hints=["Weight the houses without a pump so that they resemble those with one."],
        solution=[
            f"Each house counts as much as its odds, which gives the kinds the weights {totals}. "
            f"They add up to {number(sum(weights))}.",
            f"Without pumps, the houses that have them would pay $({products}) / "
            f"{number(sum(weights))} = {number(mean(weights))}$ euros.",
            f"The saving is ${number(mean(weights))} − {fitted} = {rounded(answer)}$ euros.",
        ],
    )


@problem("Was the voucher needed?", "medium", section="What a lottery does")
def was_the_voucher_needed(rng: Generator) -> Question:
    regular = decimal(rng, 0.15, 0.4)
    sent = decimal(rng, 0.6, 0.9, 0.05), decimal(rng, 0.1, 0.3, 0.05)
    without = decimal(rng, 0.5, 0.7), decimal(rng, 0.05, 0.15)
    lifts = decimal(rng, 0.03, 0.08), decimal(rng, 0.15, 0.3)
    joint = regular * sent[0], (1 - regular) * sent[1]
    among_sent = joint[0] / sum(joint)
    among_rest = (regular - joint[0]) / (1 - sum(joint))

    def mixed(share: float, pair: tuple[float, float]) -> float:
        return share * pair[0] + (1 - share) * pair[1]

    answer = mixed(among_sent, lifts)
    mistakes = [
        Mistake(
            mixed(regular, lifts),
            "That is the effect of a voucher on all the customers. Those who get one are a "
            "different mix.",
        ),
        Mistake(
            answer + mixed(among_sent, without) - mixed(among_rest, without),
            "That compares those who get a voucher with those who do not, and credits the voucher "
            "with the regulars' loyalty.",
        ),
        Mistake(
            answer * sum(joint),
            "That is the fall among all the customers. Ask only about those who get a voucher.",
        ),
    ]
    return Question(
        f"Of a bookshop's customers, {percent(regular)} are regulars. Its computer sends a voucher "
        f"to {percent(sent[0])} of the regulars and {percent(sent[1])} of the others, picking at "
        "random within each group. The table gives the probability that a customer buys a book "
        "that month. The owner thinks of ending the scheme. Among the customers who now get a "
        "voucher, by how much would the probability of buying fall?",
        [Number(answer, points=4, mistakes=mistakes)],
        table=[
            ["Customer", "With a voucher", "Without"],
            *(
                [name, number(rate + lift), number(rate)]
                for name, rate, lift in zip(["Regular", "Other"], without, lifts, strict=True)
            ),
        ],
        hints=[
            "Within each group the vouchers go out by lottery. What does a voucher do there?",
            "Use Bayes' rule to find how many of those with a voucher are regulars.",
        ],
        solution=[
            "Within a group there is a lottery, which makes the difference in its row an effect: "
            f"{number(lifts[0])} for a regular and {number(lifts[1])} for another customer.",
            "We want the effect on the treated. By Bayes' rule, the share of regulars among them "
            f"is ${frac(number(joint[0]), f'{number(joint[0])} + {number(joint[1])}')} = "
            f"{number(among_sent)}$.",
            f"The probability would fall by ${number(among_sent)} × {number(lifts[0])} + "
            f"{number(1 - among_sent)} × {number(lifts[1])} = {rounded(answer)}$.",
        ],
    )


@problem("Seven variables", "medium", section="Back doors")
def seven_variables(rng: Generator) -> Question:
    common, before_x, before_y, mediator, collider = shuffled(rng, "STUVW")
    causes = {
        common: pick(rng, [[], [before_x], [before_y]]),
        before_x: [],
        before_y: [],
        "X": [common, before_x],
        mediator: ["X"],
        "Y": [common, before_y, mediator, *pick(rng, [[], ["X"]])],
        collider: ["X", "Y"],
    }
    choices = [
        (
            [common, pick(rng, [before_x, before_y])],
            True,
            "That blocks every back-door path, and holds no effect of the treatment fixed.",
        ),
        ([common, mediator], False, "One is a mediator. Holding it fixed hides its share."),
        ([common, collider], False, "One is a collider. Adjusting for it opens a blocked path."),
        (
            [before_x, before_y],
            False,
            "Neither is an effect of the treatment, but they leave a back-door path open.",
        ),
    ]
    options = [
        Option("Adjust for ${}$ and ${}$.".format(*sorted(pair)), right, reply)
        for pair, right, reply in choices
    ]
    return Question(
        "A program makes seven variables, each from a fresh random number and from the variables "
        "that the table lists beside it. You have its records, and want the whole effect of $X$ on "
        "$Y$. Which of these adjustments does the diagram justify?",
        [MultipleChoice(shuffled(rng, options), points=3)],
        table=[
            ["Variable", "Made from"],
            *(
                [f"${name}$", ", ".join(f"${x}$" for x in sorted(causes[name])) or "none"]
                for name in sorted(causes)
            ),
        ],
        hints=["Draw the arrows. Mark all that lies downstream of $X$, then find the back doors."],
        solution=[
            f"The mediator ${mediator}$ and the collider ${collider}$ are effects of $X$, and must "
            "be left alone.",
            f"The fork at ${common}$ is a back door that only ${common}$ can block. Adjusting for "
            f"it and for ${choices[0][0][1]}$ leaves none open.",
        ],
    )


@problem("An offer of driving lessons", "hard", section="What a lottery does")
def offer_of_lessons(rng: Generator) -> Question:
    accept, gain = decimal(rng, 0.3, 0.65), decimal(rng, 0.08, 0.22)
    untaught, declined = decimal(rng, 0.5, 0.65), decimal(rng, 0.25, 0.4)
    taught = untaught + gain
    control = round(accept * untaught + (1 - accept) * declined, 2)
    offered = accept * taught + (1 - accept) * declined
    of_offer = offered - control
    chosen = "Those who accept are not a random part of the group."
    first = Number(
        of_offer,
        prompt="By how much does making the offer raise a learner's probability of passing?",
        points=1,
        mistakes=[
            Mistake(taught - control, f"{chosen} Compare the groups that the lottery made."),
            Mistake(offered, "That is the rate with an offer. Subtract the rate without one."),
        ],
    )
    second = Number(
        of_offer / accept,
        prompt="By how much does the course raise the probability of passing for those who accept?",
        points=3,
        mistakes=[
            Mistake(taught - control, f"{chosen} The controls include people who would decline."),
            Mistake(taught - declined, f"{chosen} They might have done better anyway."),
            Mistake(of_offer, "That is spread over all who had the offer. Who can have gained?"),
        ],
    )
    return Question(
        "A charity holds a lottery among many learner drivers, and offers the winners a special "
        f"course, which the others cannot get. Of the winners, {percent(accept)} accept. "
        f"The driving test is passed by {percent(taught)} of those who accept, {percent(declined)} "
        f"of those who decline, and {percent(control)} of those who had no offer. The offer "
        "affects a result only through the course. Ignore the luck of the draw.",
        [first, second],
        hints=[
            "Which two groups did chance alone make?",
            "The group with no offer has its own share of people who would have declined. How "
            "often do they pass?",
        ],
        solution=[
            f"The winners pass with probability ${number(accept)} × {number(taught)} + "
            f"{number(1 - accept)} × {number(declined)} = {number(offered)}$. The lottery makes "
            f"${number(offered)} − {number(control)} = {rounded(of_offer)}$ the offer's effect.",
            "Both groups hold the same share of people who would decline, and the offer does "
            "nothing for them. The whole difference comes from those who accept.",
            f"Their gain, the effect on the treated, is ${number(of_offer)} / {number(accept)} = "
            f"{rounded(of_offer / accept)}$.",
        ],
    )
