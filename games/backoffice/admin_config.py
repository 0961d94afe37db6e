from django.contrib.admin import apps


class KortkveldAdminConfig(apps.AdminConfig):
    default_site = "games.backoffice.admin_site.KortkveldAdminSite"
