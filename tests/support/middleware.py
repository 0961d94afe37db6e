from django.contrib.contenttypes.models import ContentType


def forget_content_types(get_response):
    """The tests' server outlives each flush of the database, which gives the content types new ids."""

    def middleware(request):
        ContentType.objects.clear_cache()
        return get_response(request)

    return middleware
