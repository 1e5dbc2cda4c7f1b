"""The compiled engine: every world as 64x64 tiles of bits, of which only the restless are recomputed.

`board` is the way in. It keeps its tiles in a `pool`, joined at the world's `seams`.
To step one tile, a rule becomes `gates` (with the help of `formulas`), and those become `tile_code`.
`stepping` runs generations with that code. `sweeping` takes over on busy boards, in the order of `bands`.
A `snapshot` reads tiles through `scanning`. `simd` gives the kernels a few processor instructions.
"""
