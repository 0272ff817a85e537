from django.urls import include, path

from .views import appearance, cards, feedback, information, pack_files, pictures
from .views.people import people
from .views.round import round_of_ten

urlpatterns = [
    path("<lang:lang>/cards/<str:card>/", cards.question, name="question"),
    path("<lang:lang>/", cards.picker, name="picker"),
    path("<lang:lang>/search/", cards.search, name="search"),
    path("<lang:lang>/cards/<str:card>/report/", feedback.report, name="report"),
    path("questions.json", cards.question_hashes, name="question-hashes"),
    path("<lang:lang>/cards.json", pack_files.cards, name="cards-file"),
    # The same, within one pack.
    path("<lang:lang>/packs/<slug:pack>/cards/<str:card>/", cards.question, name="pack-question"),
    path("<lang:lang>/packs/<slug:pack>/", cards.picker, name="pack-picker"),
    path("<lang:lang>/packs/<slug:pack>/search/", cards.search, name="pack-search"),
    path("<lang:lang>/packs/<slug:pack>/cards/<str:card>/report/", feedback.report, name="pack-report"),
    path("packs/<slug:pack>/questions.json", cards.question_hashes, name="pack-question-hashes"),
    path("<lang:lang>/packs/<slug:pack>/cards.json", pack_files.cards, name="pack-cards-file"),
    path("<lang:lang>/packs.json", pack_files.packs_on_offer, name="packs-file"),
    path("<lang:lang>/round/", round_of_ten, name="round"),
    path("<lang:lang>/people/", people, name="people"),
    path("<lang:lang>/about/", information.about, name="about"),
    path("<lang:lang>/legal/", information.legal, name="legal"),
    path("<lang:lang>/privacy/", information.privacy, name="privacy"),
    path("pictures/<slug:digest>.webp", pictures.picture, name="picture"),
    path("pictures/questions/<slug:digest>.webp", pictures.question_picture, name="question-picture"),
    path("pictures/site/<slug:digest>.<slug:extension>", appearance.site_picture, name="site-picture"),
    path("colours/<slug:rgb>-<slug:digest>.css", appearance.colour, name="colour"),
    path("answered/", feedback.answered, name="answered"),
    path("", cards.home, name="home"),
    path("", include("quiz.offline.urls")),
]
