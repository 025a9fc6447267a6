"""The optimal guesser in search/, the equilibrium in nash/, and their proofs in proof/."""
