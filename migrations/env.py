"""Run migrations on the connection that the bot hands over."""

from alembic import context

from bot.store import schema

context.configure(connection=context.config.attributes["connection"], target_metadata=schema())
context.run_migrations()
