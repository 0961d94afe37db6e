from django.contrib.admin import apps


class KortkveldAdminConfig(apps.AdminConfig):
    pass
