"""Who wins: rankings, double tries and finals."""
