"""Holds each number in a chapter's prose against what its cells print.

A section runs from one `##` heading or exercise to the next; the summary may quote the whole
chapter. A given is a number in the section's code, or in the assignment of a variable that this
code reads. What an answer box computes supports only its own text, and an explorer's numbers are
held against its sentence at the declared setting.

8/13 may be quoted as 0.615, 0.62 or 61.5%, never 0.61. A printed 0.615 supports neither 0.61 nor
0.62, and a number of one digit must be exact. A count needs its comma, or may pass for a year.
The nearest cell decides: if it shows 0.42 and only a farther one 0.41, then "0.41" is a slip until
its section is declared. Plain arithmetic in a formula must come out. An unused declaration fails.
"""
