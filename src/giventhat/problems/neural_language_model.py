"""Practice for the chapter on a neural language model."""

import math

from numpy.random import Generator

from ..logistic import sigmoid
from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, number, pick, shuffled, whole
from ._problem import problem, require


@problem("The next chord", "easy", section="A table that learns")
def next_chord(rng: Generator) -> Question:
    logits = [decimal(rng, 0.5, 2.5, 0.1), decimal(rng, 0.2, 2, 0.1), decimal(rng, -1.5, 1, 0.1)]
    powers = [math.exp(z) for z in logits]
    chance = powers[1] / sum(powers)
    answer = chance - 1
    mistakes = [
        Mistake(-answer, "Check the sign. Raising the right chord's logit lowers the loss."),
        Mistake(chance, "That is the prediction. Subtract the truth, 1 for the right chord."),
        Mistake(-math.log(chance), "That is the loss itself. You were asked for its derivative."),
    ]
    return Question(
        "A network is learning to accompany folk songs with the chords C, F and G. For the next "
        f"bar it gives them the logits {number(logits[0])}, {number(logits[1])} and "
        f"{number(logits[2])}, and takes their softmax. The right chord is F, and the loss is "
        "minus the natural log of its probability. What is the derivative of the loss with "
        "respect to F's logit?",
        [Number(answer, points=2, mistakes=mistakes)],
        hints=["The gradient at the logits is the prediction minus the truth."],
        solution=[
            f"The exponentials of the logits are {number(powers[0])}, "
            f"{number(powers[1])} and {number(powers[2])}, so F has the probability "
            f"${number(powers[1])} / {number(sum(powers))} = {number(chance)}$.",
            f"The derivative is the prediction minus the truth, ${number(chance)} - 1 = "
            f"{rounded(answer)}$. It is negative, so a step downhill raises F's logit.",
        ],
    )


@problem("A name in a long letter", "medium", section="Attention")
def name_in_a_letter(rng: Generator) -> Question:
    words, size = whole(rng, 40, 400, 10), pick(rng, [16, 36, 64, 100])
    name, other = whole(rng, 9, 20), whole(rng, 2, 6)
    wanted = decimal(rng, 0.7, 0.95, 0.05)
    odds, gap = wanted / (1 - wanted), (name - other) / math.sqrt(size)
    needed = math.log(odds * (words - 1))
    answer = needed / gap
    mistakes = [
        Mistake(
            needed / (name - other),
            "Divide the scores by the root of the number of entries in a key.",
        ),
        Mistake(
            math.log(odds) / gap,
            "That would do against one other word. Every word has a term in the softmax.",
        ),
        Mistake(
            needed * math.sqrt(size) / name,
            "The other words' scores grow with the query too. It is the gap that counts.",
        ),
    ]
    return Question(
        f"To begin a reply, a head of attention must find the sender's name among the {words} "
        f"words of a letter. Each key has {size} numbers. Before the usual division, the query "
        f"scores {name} against the name's key, and {other} against each of the other keys. By "
        "what factor must the query be multiplied for the name to get the weight "
        f"{number(wanted)}?",
        [Number(answer, points=3, mistakes=mistakes)],
        hints=[
            "How many times the weight of one other word must the name get?",
            "In a softmax, two scores that differ by $g$ get weights in the ratio $e^g$.",
        ],
        solution=[
            f"The other {words - 1} words share the weight {number(1 - wanted)} equally, "
            f"so the name needs ${number(wanted)} × {words - 1} / {number(1 - wanted)} = "
            f"{number(odds * (words - 1))}$ times the weight of each.",
            "The ratio of two weights is the exponential of the gap between their scores, so the "
            rf"gap must be $\log {number(odds * (words - 1))} = {number(needed)}$.",
            "At present the gap, after the division, is "
            rf"$({name} - {other}) / \sqrt{{{size}}} = {number(gap)}$.",
            "Multiplying the query multiplies every score, and so the gap. The factor is "
            f"${number(needed)} / {number(gap)} = {rounded(answer)}$.",
        ],
    )


@problem("The double letter", "medium", section="Backpropagation")
def double_letter(rng: Generator) -> Question:
    embedding = decimal(rng, 0.5, 1.5, 0.1)
    first, last = decimal(rng, 0.3, 0.9, 0.1), decimal(rng, 0.2, 1.2, 0.1)
    bias, vote = decimal(rng, -0.4, -0.1, 0.1), decimal(rng, 0.4, 1.5, 0.1)
    off_first, off_last = decimal(rng, -1.8, -1, 0.1), decimal(rng, 0.1, 0.5, 0.1)
    off_bias, off_vote = decimal(rng, 0.1, 0.3, 0.1), decimal(rng, -1.5, -0.5, 0.1)
    on, off = (first + last) * embedding + bias, (off_first + off_last) * embedding + off_bias
    require(on > 0.05 and off < -0.05)
    chance = sigmoid(vote * on)
    at_unit = (chance - 1) * vote
    answer = at_unit * (first + last)
    mistakes = [
        Mistake(
            at_unit * last, "That is one route. The embedding is used twice, so add the other."
        ),
        Mistake(
            answer + (chance - 1) * off_vote * (off_first + off_last),
            "One unit is off, and a unit that is off passes nothing back.",
        ),
        Mistake(-answer, "Check the sign. Start from the prediction minus the truth."),
    ]
    return Question(
        "A phone's keyboard guesses from the last two letters whether a word has ended. Each "
        "letter's embedding is a single number. The two embeddings feed two ReLU units, which "
        "feed one logit with no intercept. The table gives the weights. The logit's sigmoid is "
        "the probability that the word has ended. The last two letters are “ss”, the embedding of "
        f"“s” is {number(embedding)}, and the word has indeed ended. What is the derivative of the "
        "log loss, in nats, with respect to the embedding of “s”?",
        [Number(answer, points=4, mistakes=mistakes)],
        table=[
            ["Unit", "From earlier letter", "From later letter", "Intercept", "To logit"],
            ["A", *map(number, [first, last, bias, vote])],
            ["B", *map(number, [off_first, off_last, off_bias, off_vote])],
        ],
        hints=[
            "Go forwards first, and note which units are on.",
            "By how many routes does a nudge to the embedding reach the loss?",
        ],
        solution=[
            f"Both inputs are {number(embedding)}. Unit A's sum is $({number(first)} + "
            f"{number(last)}) × {number(embedding)} - {number(-bias)} = {number(on)}$. Unit "
            f"B's is $({number(off_first)} + {number(off_last)}) × {number(embedding)} + "
            f"{number(off_bias)} = {number(off)}$, so B is off.",
            f"The logit is ${number(vote)} × {number(on)} = {number(vote * on)}$, whose sigmoid "
            f"is {number(chance)}. The derivative at the logit is the prediction minus the "
            f"truth, {number(chance - 1)}.",
            f"The derivative at A's sum is ${number(chance - 1)} × {number(vote)} = "
            f"{number(at_unit)}$. B passes nothing back.",
            "Both inputs are copies of one embedding, and their derivatives add: "
            f"${number(at_unit)} × ({number(first)} + {number(last)}) = {rounded(answer)}$.",
        ],
    )


@problem("Up, down or not at all", "medium", section="Backpropagation")
def up_or_down(rng: Generator) -> Question:
    def signed(low: float, high: float) -> float:
        return pick(rng, [-1, 1]) * decimal(rng, low, high, 0.1)

    x, weight, vote = signed(0.5, 2), signed(0.3, 0.9), signed(0.5, 2)
    intercept, wrong = pick(rng, [-1, 1, 1]) * decimal(rng, 0.2, 2, 0.1), pick(rng, [True, False])
    total = weight * x + intercept
    require(abs(total) > 0.05 and min(x, weight) < 0)
    at_logit = sigmoid(vote * max(0, total)) - wrong
    derivative = at_logit * vote * (total > 0) * x
    signs = "Multiply the factors from the loss back to $w$, and step against the result."
    options = [
        Option("It rises, since the loss has a negative derivative.", derivative < 0, signs),
        Option("It falls, since the loss has a positive derivative.", derivative > 0, signs),
        Option(
            "It stays, since the ReLU is off for this example.",
            total < 0,
            "The unit is off just when its whole sum, intercept included, is not positive.",
        ),
        Option(
            "It stays, since a ReLU blocks any negative input or weight.",
            False,
            "The ReLU sees only the sum. An input or weight may be negative in a unit that is on.",
        ),
    ]
    return Question(
        r"A tiny network computes $h = \max(0, wx + b)$ and the logit $z = vh$, whose sigmoid is "
        f"its probability that a word is misspelled. At present $w = {number(weight)}$, "
        f"$b = {number(intercept)}$ and $v = {number(vote)}$. It takes one step of plain gradient "
        f"descent on the log loss of a word with $x = {number(x)}$, which is in fact "
        f"{'misspelled' if wrong else 'spelled correctly'}. What happens to $w$, and why?",
        [MultipleChoice(shuffled(rng, options), points=2)],
        hints=["Go forwards to see whether the unit is on. Going back, you need only signs."],
        solution=[
            f"The unit's sum is $wx + b = {number(total)}$, and the unit is "
            f"{'on' if total > 0 else 'off'}.",
            f"The derivative at the logit is the prediction minus the truth, {number(at_logit)}. "
            f"On the way back it is multiplied by $v$, by {int(total > 0)} for the ReLU, and by "
            f"$x$, which gives {number(derivative)}.",
            "The step goes against the derivative, and $w$ "
            f"{'stays' if total < 0 else 'rises' if derivative < 0 else 'falls'}.",
        ],
    )


@problem("Struck out, or said twice", "hard", section="Attention")
def struck_out(rng: Generator) -> Question:
    output, weight = decimal(rng, 2, 4, 0.1), decimal(rng, 0.15, 0.4)
    value = decimal(rng, 5, 8, 0.1)
    rest = output - weight * value
    without, doubled = rest / (1 - weight), (output + weight * value) / (1 + weight)
    require(abs(rest) > 0.1 and not 0.98 < without < 1.01)
    again = "The weights must still sum to 1. Normalize them again."
    unchanged = Mistake(output, "The other scores stay the same, but the weights do not.")
    first = Number(
        without,
        prompt="What would the output be if “superb” were struck out?",
        points=2,
        mistakes=[Mistake(rest, again), unchanged],
    )
    second = Number(
        doubled,
        prompt="What would the output be if “superb” occurred twice, with the same key and value?",
        points=2,
        mistakes=[Mistake(output + weight * value, again), unchanged],
    )
    return Question(
        "A head of attention reads a long review of a restaurant. Its values are single numbers, "
        f"and its output is {number(output)}. The word “superb” occurs once, and gets the weight "
        f"{number(weight)}. Its value is {number(value)}. In each part, the query and the other "
        "words' keys and values stay as they are.",
        [first, second],
        hints=[
            "You need not know the other words. How much do they add to the output, together?",
            "Adding or removing a score changes the softmax's total, but no ratio of two weights.",
        ],
        solution=[
            f"The other words hold the weight {number(1 - weight)}, and add ${number(output)} - "
            f"{number(weight)} × {number(value)} = {number(rest)}$ to the output. A softmax keeps "
            "their weights in the same ratios, whatever stands beside them.",
            "Without “superb”, their weights are scaled up to sum to 1. The output is "
            f"${number(rest)} / {number(1 - weight)} = {rounded(without)}$.",
            f"A second “superb” brings the old weights to a total of {number(1 + weight)}. The "
            f"output is ${number(output + weight * value)} / {number(1 + weight)} = "
            f"{rounded(doubled)}$.",
        ],
    )
