"""What each move and rule of the search is worth. Usage: tactics.py [SEED] [SUBJECTS] [mixed|each]"""

import sys

from measure import inside_search, roam

if __name__ == "__main__":
    roam("--version")
    inside_search("Ablation", *(sys.argv[1:] + ["1", "12", "mixed"][len(sys.argv) - 1 :]))
