"""The walls in the admin: an organiser reaches their own family's rows and no others; the site's admin reaches all."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.utils import get_fields_from_path
from django.contrib.admin.widgets import RelatedFieldWidgetWrapper
from django.db import models
from django.http import Http404, HttpRequest, HttpResponseRedirect
from django.utils import translation
from django.utils.functional import Promise
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from accounts.access import act_as, actor_of
from accounts.actor import actors_of
from accounts.models import Family, FamilyOwned

if TYPE_CHECKING:
    from django.contrib.admin.options import BaseModelAdmin

    AnyAdmin = BaseModelAdmin[Any]
    ModelAdmin = admin.ModelAdmin[Any]
    TabularInline = admin.TabularInline[Any, Any]
else:
    AnyAdmin, ModelAdmin, TabularInline = object, admin.ModelAdmin, admin.TabularInline


def may_organise(request: HttpRequest) -> bool:
    return request.user.is_active and (request.user.is_superuser or bool(_organised_ids(request)))


def organised_families(request: HttpRequest) -> models.QuerySet[Family]:
    families = Family.objects.order_by("name", "pk")
    return families if request.user.is_superuser else families.filter(pk__in=_organised_ids(request))


def family_at_hand(request: HttpRequest) -> Family | None:
    actor = actor_of(request)
    return actor.family if actor and actor.is_organiser else organised_families(request).first()


def _organised_ids(request: HttpRequest) -> list[int]:
    # The admin asks for permissions dozens of times a page.
    if not hasattr(request, "organised_ids"):
        actors = actors_of(request.user, request.session)
        request.organised_ids = [actor.family.pk for actor in actors if actor.is_organiser]  # type: ignore[attr-defined]
    return request.organised_ids  # type: ignore[attr-defined,no-any-return]


class RelatedFilter(admin.RelatedOnlyFieldListFilter):
    """Names only the rows that the list can show; Django's default would name every family's."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = str(self.field.related_model._meta.verbose_name)  # type: ignore[union-attr]


class SiteWidgets(AnyAdmin):
    """The browser's own date pickers and plain selects, which work on a phone, in place of the admin's pop-ups."""

    formfield_overrides = {
        models.DateField: {"widget": forms.DateInput({"type": "date"}, "%Y-%m-%d")},
        models.DateTimeField: {
            "form_class": forms.DateTimeField,
            "widget": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        },
    }

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> forms.Field | None:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if field and isinstance(field.widget, RelatedFieldWidgetWrapper):
            field.widget = field.widget.widget
        return field


class CheckedList(ModelAdmin):
    """Django hands the database whatever is sent as a filter or as the chosen rows, however long a number it is."""

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        try:
            return super().get_changelist_instance(request)
        except OverflowError as error:
            raise IncorrectLookupParameters from error

    def response_action(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> Any:
        known = set(map(str, self.get_queryset(request).values_list("pk", flat=True)))
        if known.issuperset(request.POST.getlist(ACTION_CHECKBOX_NAME)):
            return super().response_action(request, queryset)
        text = _("One of the chosen rows does not exist, so nothing was done. Choose again.")
        self.message_user(request, text, messages.WARNING)
        return HttpResponseRedirect(request.path)


class TranslatedHistory(ModelAdmin):
    """Django logs a changed field by its label, "Rank by", but the catalogues know it by its name, "rank by"."""

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        message = super().construct_change_message(request, form, formsets, add)
        edited = [self.model, *(formset.model for formset in formsets or ())]
        names = [field.verbose_name for model in edited for field in model._meta.fields]
        with translation.override(None):
            by_label = {capfirst(str(name)): str(name) for name in names if isinstance(name, Promise)}
        for part in message:
            if changed := part.get("changed"):
                changed["fields"] = [by_label.get(label, label) for label in changed["fields"]]
        return message

    def message_user(self, request: HttpRequest, message: Any, *args: Any, **kwargs: Any) -> None:
        """Some of Django's translations begin with the model's name, which is in lower case."""
        if str(message).startswith(str(self.opts.verbose_name)):
            message = mark_safe(capfirst(message)) if isinstance(message, SafeString) else capfirst(message)
        super().message_user(request, message, *args, **kwargs)


class FamilyScope(SiteWidgets):
    family_path = "family"  # the lookup from this model to its family

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        return super().get_queryset(request).filter(**{f"{self.family_path}__in": organised_families(request)})

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_foreignkey(db_field, request, **self._picker(db_field, request, kwargs))

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_manytomany(db_field, request, **self._picker(db_field, request, kwargs))

    def _picker(self, db_field: Any, request: HttpRequest, kwargs: dict[str, Any]) -> dict[str, Any]:
        """Offer what the user organises. A model that does not say whose it is offers an organiser nothing."""
        model, families = db_field.related_model, organised_families(request)
        if model is Family:
            return {"queryset": families, "label": capfirst(Family._meta.verbose_name), **kwargs}
        if issubclass(model, FamilyOwned):
            return {"queryset": model._default_manager.filter(family__in=families), **kwargs}
        return kwargs if request.user.is_superuser else {"queryset": model._default_manager.none(), **kwargs}

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may_organise(request)

    has_module_permission = has_add_permission = has_change_permission = has_delete_permission = has_view_permission


class FamilyScopedInline(FamilyScope, TabularInline):
    """Set `family_path`, such as "tournament__family"."""


class FamilyScopedAdmin(FamilyScope, CheckedList, TranslatedHistory):
    """A view of its own fetches its object with `get_object`, which answers 404 for another family's."""

    show_facets = admin.ShowFacets.NEVER

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        found = super().get_object(request, object_id, from_field)
        if found is None:
            raise Http404
        for actor in getattr(request, "actors", []):
            if actor.family.pk == getattr(found, "family_id", None):
                act_as(request, actor)
        return found

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [
            (entry, RelatedFilter)
            if isinstance(entry, str) and get_fields_from_path(self.model, entry)[-1].is_relation
            else entry
            for entry in super().get_list_filter(request)
        ]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        family = family_at_hand(request)
        return {"family": family.pk if family else None, **super().get_changeform_initial_data(request)}

    def get_view_on_site_url(self, obj: Any = None) -> str | None:
        return obj.get_absolute_url() if self.view_on_site and hasattr(obj, "get_absolute_url") else None
