"""Practice for the chapter on language models."""

from math import e, exp, log, prod

from numpy.random import Generator

from ..information import entropy
from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, number, percent, pick, shuffled, whole
from ._problem import problem


@problem("A page of headlines", "easy", section="The loss")
def held_out_headlines(rng: Generator) -> Question:
    lines = whole(rng, 20, 60)
    words = whole(rng, 6 * lines, 9 * lines)
    tokens = words + lines
    nll = whole(rng, 3 * tokens, 5 * tokens)
    answer = exp(nll / tokens)
    mistakes = [
        Mistake(nll / tokens, "That is the loss. The perplexity is $e$ to that power."),
        Mistake(exp(nll / words), "The end tokens were scored, so count them too."),
        Mistake(2 ** (nll / tokens), "A power of 2 undoes bits. This loss is in nats."),
    ]
    return Question(
        f"A language model scores {lines} held-out headlines, with {words} words among them. Each "
        "word is one token, and the model must also predict an end token after each headline. Its "
        f"negative log-likelihood for all this is {nll:,} nats. What is its perplexity?",
        [Number(answer, points=2, mistakes=mistakes)],
        hints=["How many predictions did the model make? The loss is the mean over them."],
        solution=[
            f"The model predicted {words} words and {lines} end tokens, or {tokens} tokens in all.",
            f"The loss is the mean surprise, ${nll:,} / {tokens} = {number(nll / tokens)}$ nats.",
            rf"The perplexity is $\exp({number(nll / tokens)}) = {rounded(answer)}$. The model did "
            "as well as an even guess among that many tokens.",
        ],
    )


@problem("The finch's song", "medium", section="Counting on a real text")
def finch_song(rng: Generator) -> Question:
    # Each syllable is entered as often as it is left, as in any real set of songs.
    opens_chirp, opens_trill = whole(rng, 5, 14), whole(rng, 2, 6)
    chirps, trills, back = whole(rng, 2, 15), whole(rng, 2, 12), whole(rng, 1, 5)
    counts = [
        [opens_chirp, opens_trill, 0],
        [chirps, opens_chirp + back, 0],
        [back, trills, opens_chirp + opens_trill],
    ]
    alpha = pick(rng, [0.5, 1, 2])
    steps = [(counts[0], 1), (counts[2], 0), (counts[1], 2)]
    tops = [row[column] + alpha for row, column in steps]
    bottoms = [sum(row) + 3 * alpha for row, _ in steps]
    factors = [top / bottom for top, bottom in zip(tops, bottoms, strict=True)]
    answer = prod(factors)
    start, middle, end = (f"{number(a)} / {number(b)}" for a, b in zip(tops, bottoms, strict=True))
    mistakes = [
        Mistake(
            prod(factors[:2]), "That is for a song that starts this way. It must also end here."
        ),
        Mistake(prod(factors[1:]), "The first token is predicted too, from the start's row."),
        Mistake(
            prod(tops) / prod(bottom - 2 * alpha for bottom in bottoms),
            r"Every token of the vocabulary gets an extra $\alpha$, so a row's total grows by "
            r"$\alpha V$.",
        ),
    ]
    return Question(
        "A finch's songs are made of chirps and trills. The table counts what came next "
        r"in some recordings. A bigram model is fitted to it, with the smoothing $\alpha = "
        f"{number(alpha)}$ and a vocabulary of three tokens: chirp, trill and the end. What "
        "probability does it give to a song that is one trill, then one chirp, and nothing more?",
        [Number(answer, points=3, mistakes=mistakes)],
        table=[
            ["After", "Chirp", "Trill", "End"],
            *([x, *row] for x, row in zip(["The start", "Chirp", "Trill"], counts, strict=True)),
        ],
        hints=[
            "The model makes three predictions, each from the row of the token before.",
            r"Each factor is $\dfrac{\text{count} + \alpha}{\text{row total} + \alpha V}$, where "
            "$V$ is the size of the vocabulary.",
        ],
        solution=[
            f"Smoothing adds {number(alpha)} to each count, and so {number(3 * alpha)} to each "
            "row's total.",
            r"Then $q(\text{trill} \mid \text{start}) = "
            rf"{start}$, $q(\text{{chirp}} \mid \text{{trill}}) = {middle}$ "
            r"and $q(\text{end} \mid \text{chirp}) = "
            f"{end}$. No recorded song ended on a chirp, so without smoothing the last would be 0.",
            "By the chain rule, the song has the probability "
            f"${' × '.join(map(number, factors))} = {rounded(answer)}$.",
        ],
    )


@problem("As good as it can get", "hard", section="What the loss measures")
def parcel_log(rng: Generator) -> Question:
    depots, digits, delivered = whole(rng, 3, 30), whole(rng, 2, 5), decimal(rng, 0.7, 0.95)
    status = entropy([delivered, 1 - delivered], base=e)
    total, tokens = log(depots) + digits * log(10) + status, digits + 4
    answer = exp(total / tokens)
    mistakes = [
        Mistake(total / tokens, "That is the lowest loss. The perplexity is $e$ to that power."),
        Mistake(
            exp((total + log(10)) / tokens),
            "The check digit follows from its context, so the best model is sure of it.",
        ),
        Mistake(
            exp(total / (tokens - 1)),
            "You are one token short. The check digit and the end bring no surprise, but both "
            "count in the mean.",
        ),
    ]
    return Question(
        f"Each line of a courier's log starts with one of {depots} equally likely depots. Then "
        f"come {digits} random digits, each of ten equally likely values, and a check digit, which "
        f"is the last digit of their sum. Next is “delivered”, in {percent(delivered)} of lines, "
        "or else “returned”, and then the end token. Each depot, digit and word is one token, and "
        "all the random choices are independent. What is the lowest perplexity that any language "
        "model can reach on a very long run of fresh lines?",
        [Number(answer, points=4, mistakes=mistakes)],
        hints=[
            "The best model knows the true probabilities, and its expected loss is the entropy.",
            "Find the entropy of each token, given those before it. Some tokens are certain.",
        ],
        solution=[
            "The expected loss is the entropy plus a KL divergence, so the best model is the true "
            "one, which pays only each token's entropy given its context.",
            rf"In nats, the depot costs $\log {depots} = {number(log(depots))}$ and "
            rf"the random digits cost ${digits} \log 10 = {number(digits * log(10))}$. "
            rf"The word costs $-{number(delivered)} \log {number(delivered)} - "
            rf"{number(1 - delivered)} \log {number(1 - delivered)} = {number(status)}$.",
            "The check digit and the end token are certain, given what came before, and cost "
            f"nothing. So a line costs {number(total)} nats, spread over {tokens} tokens.",
            rf"The lowest perplexity is $\exp({number(total)} / {tokens}) = {rounded(answer)}$.",
        ],
    )


@problem("Her words, or anyone's", "medium", section="Repair the trigram")
def her_words(rng: Generator) -> Question:
    weight = decimal(rng, 0.15, 0.4, 0.05)
    own = [decimal(rng, 0.1, 0.4), 0.0, decimal(rng, 0.02, 0.09)]
    general = [decimal(rng, 0.01, 0.06), decimal(rng, 0.01, 0.09), decimal(rng, 0.1, 0.3)]
    pairs = list(zip(own, general, strict=True))
    mixed = [weight * a + (1 - weight) * b for a, b in pairs]
    credits = [weight * a / both for a, both in zip(own, mixed, strict=True)]
    loss, answer = -sum(map(log, mixed)) / 3, sum(credits) / 3
    first = Number(
        loss,
        prompt="What is the interpolated model's mean loss over these three tokens, in nats?",
        unit="nats",
        mistakes=[
            Mistake(3 * loss, "That is the NLL. The loss is its mean over the tokens."),
            Mistake(-log(sum(mixed) / 3), "Take each token's log first, and then the mean."),
        ],
    )
    second = Number(
        answer,
        prompt="The keyboard takes one step of EM on these three tokens. What is the new weight of "
        "the personal model?",
        points=2,
        mistakes=[
            Mistake(
                sum(a / (a + b) for a, b in pairs) / 3,
                "The old weights are the prior in the E step. Multiply by them.",
            ),
            Mistake(sum(credits) / 2, "A responsibility of zero counts in the mean too."),
        ],
    )
    return Question(
        "A phone's keyboard interpolates a personal model of its owner's messages, with the weight "
        f"{number(weight)}, and a general model. She types three tokens. The table gives the "
        "probability that each model gave to each, in its context. No end token is scored.",
        [first, second],
        table=[
            ["Token", "Personal", "General"],
            *(
                [token, number(a), number(b)]
                for token, (a, b) in zip(["choir", "cancelled", "today"], pairs, strict=True)
            ),
        ],
        hints=[
            "For each token, average the two probabilities with the models' weights.",
            "A model's responsibility for a token is its share of that average.",
        ],
        solution=[
            f"With the weights {number(weight)} and {number(1 - weight)}, the three tokens get the "
            f"probabilities {', '.join(map(number, mixed))}. The mean of their negative logs is "
            f"{rounded(loss)} nats.",
            f"The personal model's responsibility for “choir” is ${number(weight * own[0])} / "
            f"{number(mixed[0])} = {number(credits[0])}$. For “cancelled” it is 0, and for “today” "
            f"${number(weight * own[2])} / {number(mixed[2])} = {number(credits[2])}$.",
            f"Its new weight is their mean, ${number(sum(credits))} / 3 = {rounded(answer)}$.",
        ],
    )


@problem("Two ways to cut a contract", "medium", section="Perplexity depends on the tokens")
def cut_contract(rng: Generator) -> Question:
    few, many = whole(rng, 1000, 1300, 50), whole(rng, 1600, 2000, 50)
    high = whole(rng, 40, 90)
    low = round(high ** (few / many * pick(rng, [0.85, 0.9, 1.1, 1.15])))
    models = dict(zip(shuffled(rng, ["A", "B"]), [(few, high), (many, low)], strict=True))
    nll = {name: count * log(perplexity) for name, (count, perplexity) in sorted(models.items())}
    better = min(nll, key=nll.__getitem__)
    total = "Compare the total NLL: the number of tokens times the log of the perplexity."
    options = [
        *(
            Option(f"Model {name} gave the contract the higher probability.", name == better, total)
            for name in nll
        ),
        Option(
            "We cannot tell without the sizes of the vocabularies.",
            False,
            "The vocabulary's size would matter for a blind guess. These are the actual scores.",
        ),
        Option(
            "We cannot tell unless both use the same tokenizer.",
            False,
            "The perplexities cannot be compared, but the totals for the same text can.",
        ),
    ]
    return Question(
        "Two language models score the same held-out contract. Each cuts it into tokens in its own "
        "way, and both can spell every word. The table gives the number of tokens that each "
        "scored, and its perplexity. Which statement is true?",
        [MultipleChoice(shuffled(rng, options), points=2)],
        table=[
            ["Model", "Tokens", "Perplexity"],
            *([name, *map(number, models[name])] for name in nll),
        ],
        hints=["A perplexity is an average over tokens. Can you undo the averaging?"],
        solution=[
            "The log of a perplexity is the loss per token. Multiplied by the number of tokens, it "
            "is the NLL of the whole contract, which can be compared across tokenizers.",
            *(
                rf"{name} has ${models[name][0]:,} \log {models[name][1]} = {number(x)}$ nats."
                for name, x in nll.items()
            ),
            f"The lower NLL is model {better}'s, which therefore gave the higher probability.",
        ],
    )
