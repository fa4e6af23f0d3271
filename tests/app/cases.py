GREEK = "η σουπα ηταν κρυα και το ψωμι πολυ σκληρο"
GREEK_CARD = {
    "about": "Tavernas, <b>1 to 5</b> stars.",
    "source": "Made-up rows",
    "terms": "Free to use",
    "examples": {"Cold soup": "η σουπα ηταν κρυα", "Hard bread": "το ψωμι ηταν πολυ σκληρο"},
    "test": {"accuracy": 0.75, "majority_baseline": 0.2},
    "baseline": {"name": "TF-IDF", "accuracy": 0.625},
    "behaviours": {"negation": 0.9, "sarcasm": 0.3},
    "curve": [{"reviews": n, "accuracy": n / 400, "loss": 1.0} for n in (100, 200, 300)],
}
TOPICS = {
    str(number): name
    for number, name in enumerate(
        [
            "Society & Culture",
            "Science & Mathematics",
            "Health & Wellbeing",
            "Education & Reference",
            "Computers & Internet",
            "Sports & Recreation",
            "Business & Finance",
            "Entertainment & Music",
            "Family & Relationships",
            "Politics & Government",
        ]
    )
}
