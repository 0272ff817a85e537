from django.urls import path

from . import views

urlpatterns = [
    path("service-worker.js", views.service_worker, name="service-worker"),
    path("card-names.json", views.card_names, name="card-names"),
    path("offline/index.json", views.index),
    path("offline/<slug:version>/site.json", views.bundle),
    path("offline/<slug:version>/packs.json", views.bundle, {"lang": "packs"}),
    path("offline/<slug:version>/packs/<slug:pack>.json", views.bundle, {"lang": "packs"}),
    path("offline/<slug:version>/<lang:lang>.json", views.bundle),
    path("offline/<slug:version>/<lang:lang>/<slug:pack>.json", views.bundle),
    path("<lang:lang>/app.webmanifest", views.manifest, name="manifest"),
    path("<lang:lang>/packs/<slug:pack>/unlisted.webmanifest", views.manifest, name="unlisted-manifest"),
    path("<lang:lang>/no-network/", views.no_network, name="no-network"),
    path("<lang:lang>/report-waiting/", views.report_waiting, name="report-waiting"),
]
