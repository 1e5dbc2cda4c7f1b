"""One glider in every format that we read."""

GLIDERS = {
    "rle": "#N Glider\n#O Zoë\n#C Flies!\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "extended rle": "#CXRLE Pos=-2,1 Gen=8\nx = 3, y = 3, rule = B3/S23:K10*+1,12\nbo$2bo$3o!\n",
    "bare rle": "bo$2bo$3o!\n",
    "plaintext": "!Name: Glider\n!Author: Zoë\n.O\n..O\nOOO\n",
    "life 1.05": "#Life 1.05\n#D Zoë's\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "life 1.06": "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "macrocell": "[M2] (golly 3.3)\n#R B3/S23\n#G 4\n.*$..*$***$\n4 0 0 0 1\n",
    "mcell": "#MCell 4.00\n#GAME Life\n#RULE 23/3\n#L .A$..A$\n#L 3A\n",
    "board": "|_|*|_|_|\n|_|_|*|_|\n|*|*|*|_|\n",
}
