from django.contrib.admin import apps


class KortkveldAdminConfig(apps.AdminConfig):
    default_site = "games.home.admin_site.KortkveldAdminSite"
