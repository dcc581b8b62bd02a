"""Practice for the chapter on naive Bayes."""

from math import exp, log

from numpy.random import Generator

from ..logistic import sigmoid
from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, frac, number, pick, shuffled, whole
from ._problem import problem, require


@problem("Danish, Norwegian or Swedish", "easy", section="Add logs instead of multiplying")
def nordic_letter(rng: Generator) -> Question:
    level = whole(rng, 760, 990)
    scores = [-decimal(rng, level, level + 3, 0.1) for _ in range(3)]
    require(len(set(scores)) == 3)
    top = max(scores)
    shifted = [exp(score - top) for score in scores]
    answer = shifted[1] / sum(shifted)
    mistakes = [
        Mistake(scores[1] / sum(scores), "Scores are logs. Exponentiate, and then normalize."),
        Mistake(
            1 / shifted[1] / sum(1 / x for x in shifted),
            "You lost the minus signs. The likeliest class has the score nearest to zero.",
        ),
        Mistake(shifted[1], "The shift keeps only the ratios. Now divide by the total."),
    ]
    return Question(
        "A naive Bayes classifier decides which of three languages a letter is written in. Each "
        "score in the table is the log of the prior plus the logs of the tokens' likelihoods, all "
        "natural logarithms. What probability does the classifier give to Norwegian?",
        [Number(answer, points=2, mistakes=mistakes)],
        table=[
            ["Class", "Score"],
            *zip(["Danish", "Norwegian", "Swedish"], map(number, scores), strict=True),
        ],
        hints=["The exponentials will underflow, unless you first subtract the largest score."],
        solution=[
            f"Subtract the largest score, {number(top)}, from all three, which changes no ratio "
            f"of probabilities. That leaves {', '.join(number(s - top) for s in scores)}.",
            f"Their exponentials are {', '.join(map(number, shifted))}, with a total of "
            f"{number(sum(shifted))}.",
            f"Norwegian's share is ${number(shifted[1])} / {number(sum(shifted))} = "
            f"{rounded(answer)}$.",
        ],
    )


@problem("Sweet or savoury", "medium", section="Learn the bags from real mail")
def sweet_or_savoury(rng: Generator) -> Question:
    kinds = whole(rng, 100, 200, 10)
    sweet, savoury = whole(rng, 20, 40), whole(rng, 50, 90)
    size, other_size = whole(rng, 200, 400, 10), whole(rng, 500, 900, 10)
    butter, other_butter = whole(rng, 12, 19), whole(rng, 8, 20)
    salt, other_salt = whole(rng, 0, 4), whole(rng, 25, 45)

    def ratios(added: int) -> tuple[float, float]:
        bags = (other_size + added) / (size + added)
        return (butter + 1) / (other_butter + 1) * bags, (salt + 1) / (other_salt + 1) * bags

    def worked(count: int, other_count: int) -> str:
        return frac(
            f"{count + 1} / {size + kinds:,}", f"{other_count + 1} / {other_size + kinds:,}"
        )

    def chance(odds: float) -> float:
        return odds / (1 + odds)

    prior, (up, down), (rough_up, rough_down) = sweet / savoury, ratios(kinds), ratios(1)
    odds = prior * up**2 * down
    answer = chance(odds)
    mistakes = [
        Mistake(chance(up**2 * down), "That leaves out the prior: most recipes are savoury."),
        Mistake(chance(prior * up * down), "A word that occurs twice gives two factors."),
        Mistake(
            chance(prior * rough_up**2 * rough_down),
            "Every word of the vocabulary gets an extra count, so each bag grows by $V$.",
        ),
    ]
    return Question(
        "A cookery site sorts recipes by their ingredients, with multinomial naive Bayes. The "
        f"table counts its training set, whose vocabulary has {kinds} words. It smooths the "
        r"words' counts with $\alpha = 1$, and takes the prior from the numbers of recipes. A new "
        "recipe lists “butter, salt, yuzu, butter”, and “yuzu” is outside the vocabulary. What "
        "probability does the classifier give to sweet?",
        [Number(answer, points=3, mistakes=mistakes)],
        table=[
            ["Class", "Recipes", "All tokens", "“butter”", "“salt”"],
            ["Sweet", sweet, size, butter, salt],
            ["Savoury", savoury, other_size, other_butter, other_salt],
        ],
        hints=[
            "Skip the unknown word. Each of the others gives a factor "
            r"$\dfrac{\text{count} + 1}{\text{all tokens} + V}$, where $V$ is the size of the "
            "vocabulary.",
            "Multiply the prior odds by one likelihood ratio for each token.",
        ],
        solution=[
            f"Smoothing adds {kinds} tokens to each bag, so the sweet one holds {size + kinds:,} "
            f"and the savoury one {other_size + kinds:,}.",
            "In favour of sweet, “butter” has the likelihood ratio "
            f"${worked(butter, other_butter)} = {number(up)}$, and “salt” has "
            f"${worked(salt, other_salt)} = {number(down)}$. We know nothing of “yuzu”, and skip "
            "it.",
            "“Butter” counts twice, so the odds of sweet are "
            f"$({sweet} / {savoury}) × {number(up)}^2 × {number(down)} = {number(odds)}$.",
            f"As a probability, that is ${number(odds)} / {number(1 + odds)} = {rounded(answer)}$.",
        ],
    )


@problem("The title that echoed", "hard", section="What each word is worth")
def echoed_title(rng: Generator) -> Question:
    prior, alone = decimal(rng, 0.08, 0.2), decimal(rng, 0.25, 0.45)
    copies, echoed = whole(rng, 3, 4), decimal(rng, 0.85, 0.98)
    start, title, total = (log(p / (1 - p)) for p in (prior, alone, echoed))
    weight = title - start
    z = total - (copies - 1) * weight
    answer = sigmoid(z)
    mistakes = [
        Mistake(
            sigmoid(total - (copies - 1) * title),
            "The log-odds for the title alone include the prior's. Take those out to find "
            "what one copy adds.",
        ),
        Mistake(
            sigmoid(total - copies * weight),
            "That is for the abstract alone. Keep one copy of the title.",
        ),
        Mistake(
            sigmoid(start + (total - start) / copies),
            "That shrinks the abstract's evidence too, and only the title was repeated.",
        ),
    ]
    return Question(
        "An archive of scientific papers picks out those on astronomy with multinomial naive "
        f"Bayes, whose prior for astronomy is {number(prior)}. Given only the title of one paper, "
        f"it says astronomy with probability {number(alone)}. Through a bug, it was fed {copies} "
        f"copies of that title and one of the paper's abstract, and it said {number(echoed)}. What "
        "would it have said to one copy of each?",
        [Number(answer, points=4, mistakes=mistakes)],
        hints=[
            "The log-odds are a sum: the prior's, the abstract's weight, and the title's weight "
            "once for each copy.",
            "How far did one copy of the title move the log-odds from the prior's?",
        ],
        solution=[
            r"Evidence adds up in log-odds, $\log (p / (1 - p))$. In nats, the prior's are "
            f"{number(start)}, those for the title alone are {number(title)}, and those with the "
            f"bug are {number(total)}.",
            f"So one copy of the title adds ${number(title)} - ({number(start)}) = "
            f"{number(weight)}$. The model cannot tell that a copy is no news, and adds as much "
            "for every one.",
            f"Without the {copies - 1} extra copies, the log-odds are "
            f"$z = {number(total)} - {copies - 1} × {number(weight)} = {number(z)}$.",
            r"The probability is $\operatorname{sigmoid}(z) = 1 / (1 + "
            f"{number(exp(-z))}) = {rounded(answer)}$.",
        ],
    )


@problem("Lost property", "easy", section="Two kinds of mistake")
def lost_property(rng: Generator) -> Question:
    caught, missed = whole(rng, 40, 95), whole(rng, 6, 30)
    alarms, passed = whole(rng, 32, 90), whole(rng, 600, 900)
    precision, recall = caught / (caught + alarms), caught / (caught + missed)
    accuracy = Mistake(
        (caught + passed) / (caught + missed + alarms + passed),
        "That is the accuracy, which is ruled by the larger class.",
    )
    first = Number(
        precision,
        prompt="What is the classifier's precision?",
        mistakes=[
            Mistake(recall, "That is the recall. Divide by all that were flagged."),
            accuracy,
        ],
    )
    second = Number(
        recall,
        prompt="What is the classifier's recall?",
        mistakes=[
            Mistake(precision, "That is the precision. Divide by all that should be flagged."),
            accuracy,
        ],
    )
    return Question(
        "A railway's classifier reads messages from passengers, and flags those that seem to be "
        "about lost property. The table counts its decisions on a test set.",
        [first, second],
        table=[
            ["Really about", "Flagged", "Not flagged"],
            ["Lost property", caught, missed],
            ["Anything else", alarms, passed],
        ],
        hints=["Both ratios count the right flags. One divides by a column, and one by a row."],
        solution=[
            f"Of the {caught + alarms} messages that were flagged, {caught} deserved it. The "
            f"precision is ${caught} / {caught + alarms} = {rounded(precision)}$.",
            f"Of the {caught + missed} messages about lost property, {caught} were flagged. The "
            f"recall is ${caught} / {caught + missed} = {rounded(recall)}$.",
        ],
    )


@problem("After the repair", "medium", section="Can we believe the probabilities?")
def after_the_repair(rng: Generator) -> Question:
    slope, size = decimal(rng, 0.1, 0.4), decimal(rng, 0.3, 1.5, 0.1)
    sign = pick(rng, ["+", "-"])
    threshold = (size if sign == "-" else -size) / slope
    backwards = "Solve for the $z$ at which the new log-odds are zero, and mind the sign."
    options = [
        Option(
            "The area stays the same, and the recall may fall but cannot rise.",
            threshold > 0,
            "A higher threshold flags nothing new." if threshold > 0 else backwards,
        ),
        Option(
            "The area stays the same, and the recall may rise but cannot fall.",
            threshold < 0,
            "A lower threshold keeps every old flag." if threshold < 0 else backwards,
        ),
        Option(
            "The area stays the same, and the recall must stay the same too.",
            False,
            "The order is the same, but the intercept moves the point at which the odds are even.",
        ),
        Option(
            "The area grows larger, and the recall may either rise or fall.",
            False,
            "The area depends only on the order of the scores. Better calibration adds nothing.",
        ),
    ]
    return Question(
        "A shop flags a review as fake when its naive Bayes log-odds $z$ are above zero. It then "
        rf"adopts Platt scaling, with the probability $\operatorname{{sigmoid}}({number(slope)}z "
        f"{sign} {number(size)})$, and flags a review when that is above one half. On a fixed test "
        "set, what happens to the area under the ROC curve, and to the recall?",
        [MultipleChoice(shuffled(rng, options), points=3)],
        hints=["Can two reviews change places? And which values of $z$ are flagged now?"],
        solution=[
            "The slope is positive, which leaves the reviews in the same order. The ROC curve and "
            "its area depend on nothing else.",
            f"The new probability passes one half where ${number(slope)}z {sign} {number(size)} = "
            f"0$, at $z = {number(threshold)}$. "
            + (
                "The threshold has risen, and the recall may fall but cannot rise."
                if threshold > 0
                else "The threshold has fallen, and the recall may rise but cannot fall."
            ),
        ],
    )
