"""What keeps an installation running."""

import sqlalchemy as sa

from db.schema.columns import Id, key, metadata, required

receipts = sa.Table(
    "receipts",
    metadata,
    key("interaction_id", Id),
    required("created_at", sa.BigInteger),
)

installation = sa.Table(
    "installation",
    metadata,
    key("name", sa.Text),
    required("value", sa.Text),
)
