"""Selecting what an author defines, stresses and sums up. It understands nothing, so it errs by leaving out."""
