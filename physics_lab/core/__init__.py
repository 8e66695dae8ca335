"""What every floor shares: cases, answers, rules, witnesses, comparisons, errors and limits."""
