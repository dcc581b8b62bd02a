"""What a cell says to the reader, and which numbers it prints or takes as given."""

import ast
from fractions import Fraction

from giventhat.interactive._notebook import FACTS_MIME
from giventhat.publishing.runs import syntax

from .quotes import Number, printed_in

SPEAKS_TO_THE_READER = {"show", "ask", "choose"}


def literal(value):
    return Number(str(value), Fraction(str(value)), Fraction(0))


def givens(tree):
    """The numbers written in code, with Fraction(1, 6) and 1 / 6 read as one number."""
    match tree:
        case ast.Call(
            ast.Name("Fraction"), [ast.Constant(int(top)), ast.Constant(int(bottom))]
        ) | ast.BinOp(ast.Constant(int(top)), ast.Div(), ast.Constant(int(bottom))):
            return [literal(Fraction(top, bottom)), literal(top), literal(bottom)]
        # Indices, powers, seeds, axes and numbers of digits are no givens.
        case (
            ast.Subscript(inner)
            | ast.BinOp(inner, ast.Pow(), ast.Constant(2))
            | ast.Call(ast.Name("round"), [inner, _])
            | ast.Call(ast.Attribute(inner, "round" | "default_rng" | "RandomState"), [_])
        ):
            return givens(inner)
        case ast.keyword("rng" | "axis" | "in_print"):
            return []
        case ast.Call(ast.Name("Fraction"), [ast.Constant(str(text))]):
            return [literal(text)]
        case ast.UnaryOp(ast.USub(), ast.Constant(int(value) | float(value))):
            return [literal(-value)]
        case ast.Constant(int(value) | float(value)) if not isinstance(value, bool):
            return [literal(value)]
    return [number for child in ast.iter_child_nodes(tree) for number in givens(child)]


def prose_of(cell):
    if cell.cell_type == "markdown":
        return cell.source
    calls = [
        node
        for node in ast.walk(syntax(cell))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in SPEAKS_TO_THE_READER
    ]
    # Alt text describes the picture, whose labels no cell prints.
    arguments = [p for call in calls for p in [*call.args, *call.keywords]]
    parts = [p for p in arguments if getattr(p, "arg", "") not in ("alt", "in_print")]
    texts = [cell.metadata.get("slide", ""), *(text for part in parts for text in strings(part))]
    return " ;\n".join(texts).replace("$", " ")


def strings(tree):
    if isinstance(tree, ast.Constant) and isinstance(tree.value, str):
        return [tree.value]
    if isinstance(tree, ast.FormattedValue | ast.Call):
        return []
    return [text for child in ast.iter_child_nodes(tree) for text in strings(child)]


def printed_by(cell):
    for output in cell.outputs:
        data = output.get("data", {})
        match data.get(FACTS_MIME):
            case None:
                yield from printed_in(output.get("text", "") + data.get("text/plain", ""))
            # No exhibit vouches for its own wording, nor an option for itself.
            case {"parts": parts}:
                keys = [[p["answer"], *p["mistakes"]] for p in parts if "mistakes" in p]
                yield from printed_in(" ; ".join(sum(keys, [])))
            case {"sentence": sentence}:
                yield from printed_in(sentence)


def names_in(tree, context=ast.Store):
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def inherited_by(tree, constants):
    """The givens of earlier cells, through the variables that this code reads and does not set."""
    used = names_in(tree, ast.Load) - names_in(tree)
    return [number for name in sorted(used) for number in constants.get(name, [])]
