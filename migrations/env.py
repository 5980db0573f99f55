"""Run by `touchline.store.database`, inside its transaction."""

from alembic import context

from touchline.store.tables import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
    transactional_ddl=True,
)
context.run_migrations()
