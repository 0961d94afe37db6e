from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import Access, allow
from config.runtime.models import Job
from config.runtime.workers import Interrupted


@allow(Access.ANYONE)
@require_GET
def show(request: HttpRequest, job_id: UUID) -> HttpResponse:
    """How far long work has come. When it is over, the user goes on and is told how it went."""
    job = get_object_or_404(Job, Q(owner=request.user.pk) | Q(owner=None), pk=job_id)
    if job.state == Job.State.RUNNING:
        return render(request, "home/job.html", {"job": job})
    if job.state == Job.State.DONE:
        messages.success(request, job.message)
    else:
        messages.error(request, job.message or str(Interrupted()))
    return HttpResponseClientRedirect(job.then) if getattr(request, "htmx", None) else redirect(job.then)
