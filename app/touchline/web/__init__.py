"""What every route and page shares: services, templates, errors and HTTP limits."""
