format: jb-book
root: chapters/index
parts:
  - caption: I. Conditioning
    numbered: true
    chapters:
      - file: chapters/01-conditional-probability
      - file: chapters/02-bayes-rule
      - file: chapters/03-medical-test
      - file: chapters/04-independence
      - file: chapters/04a-random-variables
  - caption: II. Learning from data
    numbered: true
    chapters:
      - file: chapters/05-beta-updating
      - file: chapters/06-conjugate-priors
      - file: chapters/07-map-and-regularization
      - file: chapters/08-mixtures-and-em
  - caption: III. Information
    numbered: true
    chapters:
      - file: chapters/09-entropy
      - file: chapters/10-mutual-information
  - caption: IV. Text and language models
    numbered: true
    chapters:
      - file: chapters/11-naive-bayes
      - file: chapters/12-language-models
      - file: chapters/12a-neural-language-model
  - caption: V. Large models
    numbered: true
    chapters:
      - file: chapters/13-priors-in-large-models
      - file: chapters/14-generalization
  - caption: VI. Bayes in practice
    numbered: true
    chapters:
      - file: chapters/15-sampling
      - file: chapters/16-hidden-states
      - file: chapters/17-cause-and-effect
  - caption: VII. The whole story
    numbered: true
    chapters:
      - file: chapters/18-transformer
  - caption: Appendices
    chapters:
      - file: chapters/review
      - file: chapters/labs
      - file: chapters/notation
      - file: chapters/glossary
      - file: chapters/traps
      - file: chapters/reference
      - file: chapters/credits
      - file: chapters/bibliography
      - file: genindex
