# Cues that signal one relation only, by label and place (see docs/word-pairs.md).
# `senses` names the PDTB senses of a treebank's unmarked relations that the label is tested on.
contrast:
  between: [but, however, nevertheless, nonetheless, in contrast, by contrast, on the other hand]
  within: [", but", although, whereas]
  fronted: [although, whereas]
  senses: [Comparison.Contrast, Comparison.Concession]
explanation:
  between: [this is because, this was because, that is because, the reason is that]
  within: [because]
  fronted: [because]
  senses: [Contingency.Cause.Reason]
result:
  between: [therefore, thus, consequently, hence, "as a result,", "as a consequence,", for this reason]
  within: [and therefore, and thus, and consequently]
  senses: [Contingency.Cause.Result]
condition:
  within: [if]
  fronted: [if]
elaboration:
  between: [for example, for instance, in particular, specifically, in other words, in fact]
  senses: [Expansion.Instantiation, Expansion.Level-of-detail, Expansion.Equivalence]
continuation:
  between: [moreover, furthermore, "in addition,", additionally, "also,"]
  senses: [Expansion.Conjunction]
