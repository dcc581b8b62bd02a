"""Practice for the chapter on the Transformer."""

import math

from numpy.random import Generator

from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, number, shuffled, whole
from ._problem import problem, require


@problem("The late ferry", "easy", section="What is inside")
def late_ferry(rng: Generator) -> Question:
    score, value = decimal(rng, 1.1, 2.9, 0.1), decimal(rng, 0.1, 0.35, 0.05)
    late, on_time = whole(rng, 4, 12), whole(rng, 2, 6)
    weight, days = math.exp(score), late + on_time
    answer = (weight * value + late) / (weight + days)
    mistakes = [
        Mistake(late / days, "That leaves out the start token, which carries the prior."),
        Mistake(
            (score * value + late) / (score + days),
            "A position's weight is the exponential of its score.",
        ),
        Mistake((value + late) / (1 + days), "The start token weighs more than one day does."),
    ]
    return Question(
        "A head of attention reads a ferry's log, and its output is the probability that the ferry "
        f"is late tomorrow. The start token has the score {number(score)} and the value "
        f"{number(value)}. Every day has the score zero, and the value one if the ferry was late "
        f"and zero if not. The log holds {late} late days and {on_time} punctual ones. What is the "
        "head's output?",
        [Number(answer, points=2, mistakes=mistakes)],
        hints=["Before the softmax divides by the total, what does each position weigh?"],
        solution=[
            f"Each day weighs 1, and the start token weighs $e^{{{number(score)}}} = "
            f"{number(weight)}$.",
            f"The weighted average of the values is $({number(weight)} × {number(value)} + {late}) "
            f"/ ({number(weight)} + {days}) = {rounded(answer)}$.",
        ],
    )


@problem("A bird's song", "medium", section="Moby-Dick in cipher")
def birds_song(rng: Generator) -> Question:
    match = decimal(rng, 1.5, 3.2, 0.1)
    hits, misses = whole(rng, 3, 9), whole(rng, 1, 5)
    strays, rest = whole(rng, 2, 9), whole(rng, 20, 60)
    weight = math.exp(match)
    total = weight * (hits + misses) + strays + rest
    answer = (weight * hits + strays) / total
    mistakes = [
        Mistake(hits / (hits + misses), "A score of zero still has a weight, which is one."),
        Mistake(weight * hits / total, "The whistles that followed other notes count too."),
        Mistake(
            (hits + strays) / (hits + misses + strays + rest),
            "That is the plain frequency of whistles. The matches weigh more than the rest.",
        ),
    ]
    return Question(
        "An induction head is listening to a bird that it has never heard, whose latest note is a "
        f"trill. It gives the score {number(match)} to each position whose key matches its query, "
        "and zero to the others. Each value is the position's own note, one-hot, and there is no "
        "start token. The table counts the positions that it reads. What probability does it give "
        "to a whistle next?",
        [Number(answer, points=3, mistakes=mistakes)],
        table=[
            ["The note before", "Whistles", "Other notes"],
            ["A trill", hits, misses],
            ["Not a trill", strays, rest],
        ],
        hints=["An induction head's key is the note before.", "Find the total weight first."],
        solution=[
            "A position matches if the note before it is a trill. It then weighs "
            f"$e^{{{number(match)}}} = {number(weight)}$, and any other position weighs 1.",
            f"The total weight is ${number(weight)} × {hits + misses} + {strays + rest} = "
            f"{number(total)}$.",
            f"The whistles' share is $({number(weight)} × {hits} + {strays}) / {number(total)} = "
            f"{rounded(answer)}$.",
        ],
    )


@problem("Interview a frozen model", "hard", section="Why Bayes' rule?")
def frozen_interview(rng: Generator) -> Question:
    before, after = decimal(rng, 0.2, 0.5), decimal(rng, 0.4, 0.75)
    shown, sprouted, failed = whole(rng, 2, 5), whole(rng, 1, 4), whole(rng, 6, 15)
    require(after - before > 0.095)
    weight, seeds = shown * (1 - after) / (after - before), sprouted + failed
    answer = (weight * before + sprouted) / (weight + seeds)
    mistakes = [
        Mistake(sprouted / seeds, "That is the proportion in the prompt. The model has a prior."),
        Mistake(
            (sprouted + 1) / (seeds + 2), "That is for a flat prior. Find this model's own prior."
        ),
        Mistake(
            (weight * before + shown + sprouted) / (weight + shown + seeds),
            "The weights are frozen, so nothing is left of the earlier prompt.",
        ),
    ]
    return Question(
        "A model was trained on many packets of seeds, whose rates of sprouting follow a Beta "
        "distribution, until its log loss was as low as it could be. Its weights are now frozen. "
        f"With an empty prompt, it gives a seed the probability {number(before)} of sprouting. "
        f"Told that all of the first {shown} seeds of a packet sprouted, it gives the next one "
        f"{number(after)}. You then start a new prompt, for a packet in which {sprouted} sprouted "
        f"and {failed} did not. What probability does it give to the next seed's sprouting?",
        [Number(answer, points=4, mistakes=mistakes)],
        hints=[
            "The forecast with the least log loss is the posterior predictive.",
            "The first answer is the prior's mean. Use the second to find its concentration.",
        ],
        solution=[
            "The model gives the posterior predictive of a Beta prior, whose mean is "
            f"{number(before)}. Call its concentration $w$.",
            f"The second answer says that $({number(before)} w + {shown}) / (w + {shown}) = "
            f"{number(after)}$, which gives $w = {shown} × {number(1 - after)} / "
            f"{number(after - before)} = {number(weight)}$.",
            "The new prompt starts from the same prior. The forecast is "
            f"$({number(weight * before)} + {sprouted}) / ({number(weight)} + {seeds}) = "
            f"{rounded(answer)}$.",
        ],
    )


@problem("Who reads whom", "easy", section="A language of coin flips")
def who_reads_whom(rng: Generator) -> Question:
    length, heads = whole(rng, 30, 200), whole(rng, 3, 8)
    place, score = whole(rng, 5, 25), decimal(rng, 1, 3, 0.1)
    weight = math.exp(score)
    share, scores = weight / (weight + place - 1), heads * length * (length + 1) // 2
    shares = [
        Mistake(weight / (weight + length - 1), "The causal mask hides the later positions."),
        Mistake(weight / (weight + place - 1) / heads, "Each head has a softmax of its own."),
    ]
    counts = [
        Mistake(heads * length**2, "That counts the masked scores too."),
        Mistake(scores // heads, "That is for one head."),
    ]
    return Question(
        f"A block with {heads} heads reads a shopping list of {length} tokens, under the causal "
        f"mask. In one head, position {place}, counting from one, gives the first token the score "
        f"{number(score)}. Before the mask, all its other scores are zero.",
        [
            Number(share, points=1, mistakes=shares, prompt="What weight does that token get?"),
            Number(
                scores,
                points=1,
                mistakes=counts,
                prompt="How many scores, in all heads, are unmasked?",
            ),
        ],
        hints=["A position reads itself and those before it."],
        solution=[
            f"The position reads {place} tokens. The first weighs {number(weight)} and the others "
            f"1 each, which gives it ${number(weight)} / {number(weight + place - 1)} = "
            f"{rounded(share)}$.",
            "In each head the first position keeps one score, the second two, and so on. The "
            f"block keeps ${heads} × {length} × {length + 1} / 2 = {number(scores)}$.",
        ],
    )


@problem("Two inspectors", "medium", section="What is inside")
def two_inspectors(rng: Generator) -> Question:
    worth, value = whole(rng, 4, 20), decimal(rng, 0.1, 0.6, 0.1)
    cracked, total, times = whole(rng, 1, 7), whole(rng, 8, 12), whole(rng, 2, 5)
    require(abs(cracked / total - value) > 0.02)
    first, second = ((worth * value + k * cracked) / (worth + k * total) for k in (1, times))
    why = "A longer prompt crowds out the start token, and moves the forecast towards the data."
    options = [
        Option("The longer prompt", second > first, why),
        Option("The shorter prompt", second < first, f"{why} See on which side the data lie."),
        Option("Neither: the proportions are equal", False, "The start token is not repeated."),
        Option("Neither: the weights are frozen", False, "The same weights get other inputs."),
    ]
    return Question(
        "A frozen head attends equally to tiles, whose value is one if cracked and zero if not. "
        f"Its start token is worth {worth} tiles and has the value {number(value)}. One inspector "
        f"gives it a prompt in which {cracked} of {total} tiles are cracked. Another gives it a "
        f"prompt with {times} times as many of each kind. Which gets the higher output?",
        [MultipleChoice(shuffled(rng, options), points=3)],
        hints=["Each output lies between the start token's value and the proportion cracked."],
        solution=[
            f"The outputs are {number(first)} for the shorter prompt and {number(second)} for the "
            "longer.",
            f"The {'longer' if second > first else 'shorter'} prompt gets the higher output.",
        ],
    )
