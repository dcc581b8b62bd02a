"""Practice for the chapter on entropy."""

import math

from numpy.random import Generator

from ..information import entropy
from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, frac, number, pick, shuffled, whole
from ._problem import problem, require


@problem("The reopened bridge", "easy", section="The cost of the wrong distribution")
def reopened_bridge(rng: Generator) -> Question:
    cars, bicycles = decimal(rng, 0.2, 0.45), decimal(rng, 0.3, 0.5)
    old_cars, old_bicycles = decimal(rng, 0.65, 0.85), decimal(rng, 0.02, 0.09)
    truth = [cars, bicycles, 1 - cars - bicycles]
    model = [old_cars, old_bicycles, 1 - old_cars - old_bicycles]
    pairs = list(zip(truth, model, strict=True))
    terms = [p * math.log2(p / q) for p, q in pairs]
    answer = sum(terms)
    require(not 0.99 < answer < 1.01)
    kinds = ["Car", "Bicycle", "Other"]
    mistakes = [
        Mistake(
            sum(q * math.log2(q / p) for p, q in pairs),
            "That is the other direction. The truth decides how often each vehicle comes, so "
            "it gives the weights.",
        ),
        Mistake(
            answer + entropy(truth),
            "That is the cross-entropy. Subtract the entropy, which even the right model pays.",
        ),
        Mistake(answer * math.log(2), "That is in nats. Use the logarithm to base 2."),
    ]
    return Question(
        "A bridge has reopened with a cycle lane, but the council still uses its old model of "
        "the traffic. The table gives the probability of each kind of vehicle. What is the KL "
        "divergence, in bits, that comes of believing the old model when the new traffic is the "
        "truth?",
        [Number(answer, points=2, unit="bits", mistakes=mistakes)],
        table=[
            ["Vehicle", "New traffic", "Old model"],
            *([kind, number(p), number(q)] for kind, (p, q) in zip(kinds, pairs, strict=True)),
        ],
        hints=[
            r"Add up $p \log_2 (p / q)$, where $p$ is the truth and $q$ the model.",
            r"On a calculator, $\log_2 x = \log x / \log 2$.",
        ],
        solution=[
            "A vehicle with the true probability $p$ and the model's probability $q$ brings "
            r"$\log_2 (p / q)$ bits of extra surprise. Weight that by $p$, which is how often it "
            "comes.",
            *(
                rf"{kind}: ${number(p)} \log_2 {frac(number(p), number(q))} = {number(term)}$."
                for kind, (p, q), term in zip(kinds, pairs, terms, strict=True)
            ),
            "The model gains on the cars, which it expects too often, but loses more on the "
            f"bicycles. The three terms add up to {rounded(answer)} bits.",
        ],
    )


@problem("The knitting pattern", "medium", section="Entropy is the length of a code")
def knitting_pattern(rng: Generator) -> Question:
    counts = [whole(rng, 140, 320), *(whole(rng, 70, 130) for _ in range(4))]
    groups = [(count, [k]) for k, count in enumerate(counts)]
    lengths, merges = [0] * len(counts), []
    while len(groups) > 1:
        (a, first), (b, second), *groups = sorted(groups)
        groups.append((a + b, first + second))
        merges.append(f"${a} + {b} = {a + b}$")
        for k in first + second:
            lengths[k] += 1
    total = sum(counts)
    words = list(zip(counts, lengths, strict=True))
    needed = sum(count * length for count, length in words)
    products = " + ".join(f"{count} × {length}" for count, length in words)
    one_by_one = sum(count * min(k, 4) for k, count in enumerate(sorted(counts)[::-1], 1))
    answer = 3 * total - needed
    mistakes = [
        Mistake(needed, "That is the pattern's new length. How much shorter is it than before?"),
        Mistake(
            3 * total - one_by_one,
            "You split off one kind of stitch at a time. After each merge, look again for the "
            "two rarest: the merged group need not be one of them.",
        ),
        Mistake(
            total * (3 - sum(lengths) / len(lengths)),
            "That weights the five words equally. Weight each length by its count.",
        ),
    ]
    return Question(
        "A knitting machine stores a pattern with 3 bits for each stitch. The table counts the "
        "stitches in one pattern. You store it instead with a Huffman code built from these "
        "counts, which has one word for each kind of stitch. Not counting the space for the code "
        "itself, how many bits do you save on the whole pattern?",
        [Number(answer, points=3, unit="bits", mistakes=mistakes)],
        table=[
            ["Stitch", "Count"],
            *zip(["Knit", "Purl", "Slip", "Tuck", "Lace"], counts, strict=True),
        ],
        hints=[
            "Merge the two smallest counts, put their sum back among the others, and repeat.",
            "A stitch's word has one digit for each merge that it takes part in.",
        ],
        solution=[
            "Counts serve as well as probabilities. Merge the two smallest each time: "
            f"{', then '.join(merges)}.",
            "Each merge adds a digit to every word in it. In the table's order, the words have "
            f"the lengths {', '.join(map(str, lengths[:-1]))} and {lengths[-1]}.",
            f"So the pattern takes ${products} = {needed:,}$ bits.",
            f"It took $3 × {total} = {3 * total:,}$ before, so you save {answer} bits.",
        ],
    )


@problem("The faulty memory chip", "medium", section="Two variables")
def faulty_memory_chip(rng: Generator) -> Question:
    tried, others = whole(rng, 6, 24), whole(rng, 3, 12)
    hit, chips = decimal(rng, 0.5, 0.85, 0.05), tried + others
    weight = tried * (1 - hit) + others
    empty, low, high = weight / chips, (1 - hit) / weight, 1 / weight
    left = entropy([low] * tried + [high] * others)
    answer = empty * left
    require(not 0.99 < answer < 1.01)
    silent = f"{tried} × {number(1 - hit)} + {others}"
    mistakes = [
        Mistake(
            left,
            "That is the entropy after an empty log. Average over all the logs, including "
            "those that leave no doubt.",
        ),
        Mistake(
            empty * math.log2(others),
            "An empty log does not clear the chips that were tested. It only makes them less "
            "likely.",
        ),
        Mistake(
            others / chips * math.log2(others),
            "That would be right if the test never missed a fault.",
        ),
    ]
    return Question(
        f"Exactly one of a server's {chips} memory chips is faulty, and each is equally likely to "
        f"be the one. Tonight there is time to test {tried} of them. If the faulty chip is tested, "
        f"it fails with probability {number(hit)}; a sound chip never fails. In the morning the "
        "log will either name the chip that failed, or be empty. What is the conditional entropy "
        "of which chip is faulty, given the log, in bits?",
        [Number(answer, points=4, unit="bits", mistakes=mistakes)],
        hints=[
            "Which logs leave any uncertainty, and how likely are they?",
            "Use Bayes' rule to find each chip's probability after an empty log. There are two "
            "kinds of chip.",
        ],
        solution=[
            "If a chip fails, it is the faulty one and the entropy is 0. Only an empty log leaves "
            "any doubt.",
            f"An empty log has the likelihood {number(1 - hit)} if the "
            r"faulty chip is tested, and 1 otherwise. So $P(\text{empty}) = "
            f"{frac(silent, chips)} = {frac(number(weight), chips)} = {number(empty)}$.",
            "By Bayes' rule, each chip that was tested then has the probability "
            f"${number(1 - hit)} / {number(weight)} = {number(low)}$, and each of the others "
            f"$1 / {number(weight)} = {number(high)}$.",
            rf"That posterior has the entropy $-{tried} × {number(low)} \log_2 {number(low)} - "
            rf"{others} × {number(high)} \log_2 {number(high)} = {number(left)}$ bits.",
            f"The average over all the logs is ${number(empty)} × {number(left)} = "
            f"{rounded(answer)}$ bits.",
        ],
    )


@problem("Listening for a leak", "easy", section="Two variables")
def listening_for_a_leak(rng: Generator) -> Question:
    prior = decimal(rng, 0.08, 0.3)
    posterior = pick(rng, [decimal(rng, 0.55, 0.97 - prior), decimal(rng, 1.03 - prior, 0.98)])
    before, after = entropy([prior, 1 - prior]), entropy([posterior, 1 - posterior])
    moves = {True: "raises", False: "lowers"}

    def option(once: bool, on_average: bool) -> Option:
        right = once == (after > before) and not on_average
        if on_average:
            reply = "One result can raise the entropy, but the average over all results cannot."
        elif right:
            reply = "Only the average is bound to fall."
        else:
            reply = "Entropy is higher nearer to even odds. Which probability is nearer?"
        label = (
            f"A hiss {moves[once]} the entropy, and on average listening {moves[on_average]} it."
        )
        return Option(label, right, reply)

    options = [option(once, on_average) for once in moves for on_average in moves]
    return Question(
        f"A plumber gives a pipe the probability {number(prior)} of leaking. She will listen "
        "to it, and hear either a hiss or nothing. A hiss would take her probability to "
        f"{number(posterior)}. Which is true of the entropy of whether the pipe leaks?",
        [MultipleChoice(shuffled(rng, options), points=2)],
        hints=["Picture the entropy of a coin as a function of its probability of heads."],
        solution=[
            f"The entropy is {number(before)} bits beforehand and {number(after)} after a hiss, "
            f"which {moves[bool(after > before)]} it.",
            "Evidence never raises entropy on average. It leaves it unchanged only if no result "
            "would move her belief, and a hiss does. On average, listening lowers it.",
        ],
    )


@problem("Only the favourite's chance", "hard", section="Entropy is the average surprise")
def favourites_chance(rng: Generator) -> Question:
    runners, top = whole(rng, 6, 24), decimal(rng, 0.35, 0.48)
    rest, last = (1 - top) / (runners - 1), 1 - 2 * top
    most, least = entropy([top] + [rest] * (runners - 1)), entropy([top, top, last])
    answer = most - least
    require(not 0.99 < answer < 1.01)
    mistakes = [
        Mistake(
            most - entropy([top, 1 - top]),
            "One rival cannot have all the rest: it would then be likelier than the favourite.",
        ),
        Mistake(
            math.log2(runners) - least,
            "The horses cannot all be equally likely, since one probability is given.",
        ),
        Mistake(most, "That is the highest entropy. The lowest is not zero."),
    ]
    return Question(
        f"A race has {runners} horses, of which exactly one will win. You know only that the "
        f"favourite wins with probability {number(top)}, and that no horse has a better chance. "
        "Others may tie with it, or have no chance at all. By how many bits does the highest "
        "possible entropy of the winner exceed the lowest?",
        [Number(answer, points=4, unit="bits", mistakes=mistakes)],
        hints=[
            "Take two horses and keep their total probability fixed. What happens to the entropy "
            "as you make them less equal?",
            "How much of the remaining probability may one rival have?",
        ],
        solution=[
            "Take any two rivals, and fix their total. By the chain rule, the only term that can "
            "change is that total times the entropy of a coin that chooses between them. The "
            "entropy rises as they grow more equal, and falls as they grow less so.",
            f"It is highest when all {runners - 1} rivals have the probability {number(rest)}, "
            rf"which gives $-{number(top)} \log_2 {number(top)} - {number(1 - top)} \log_2 "
            f"{number(rest)} = {number(most)}$ bits.",
            "It is lowest when no two can be made less equal: one rival ties with the favourite, "
            f"and another takes the remaining {number(last)}. That gives {number(least)} bits.",
            f"The difference is ${number(most)} - {number(least)} = {rounded(answer)}$ bits.",
        ],
    )
