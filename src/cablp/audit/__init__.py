"""What an experiment is written with: its declaration, seeds, rules, findings and plot style."""
