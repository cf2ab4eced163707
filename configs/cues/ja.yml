# The six relations of Saito, Yamamoto and Sekine (2006). The choice of cues is ours.
elaboration:
  between: [そして, そうして, また, 又, さらに, 更に, しかも, それから, その上, そのうえ]
contrast:
  between: [しかし, 然し, 併し, しかしながら, けれども, だが, ところが, しかるに, 然るに]
cause-effect:
  between: [だから, それゆえ, それ故, 故に, ゆえに, 従って, したがって, そのため, なぜなら, 何故なら]
equivalence:
  between: [つまり, すなわち, 即ち, 要するに, 言い換えれば, 換言すれば, 同様に]
change-topic:
  between: [さて, ところで, それはさておき, 一方, 他方, ときに]
example:
  between: [例えば, たとえば, 例へば, たとへば]
