"""Making a plan: from what was asked for, through its concepts and days, to its folder."""
