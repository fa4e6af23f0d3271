"""Whole pages from a dozen kinds of site, each around one invented review."""

from benchmarks.pages import layouts, page

_REVIEWS = {  # stars, title, text
    "shop": (1, "Waste of money", "Stopped working after a week."),
    "restaurants": (1, "", "Unfriendly staff and the soup was tasteless."),
    "maps": (2, "", "Cold fries and a rude waiter."),
    "hotel": (1, "Never again", "The room was filthy and the bed was hard."),
    "booking": (5, "Exceptional", "Lovely staff and a wonderful breakfast."),
    "phone_apps": (1, "Useless", "Crashes every time I open the camera."),
    "android_apps": (1, "", "Terrible app, it lost all of my notes."),
    "films": (1, "Dreadful", "A boring plot and awful acting."),
    "games": (1, "", "Boring levels and terrible controls."),
    "employer": (5, "Great place to work", "Friendly people and excellent pay."),
    "software": (5, "Saves hours", "Easy to use and the support is excellent."),
    "company": (1, "Avoid", "My parcel never arrived and nobody answered."),
}
# Each has .text to paste, the .review in it, and the .stars that it prints, if it does.
PAGES = {
    site: page(layouts("first")[site], text, title, stars=stars)
    for site, (stars, title, text) in _REVIEWS.items()
}
