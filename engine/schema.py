"""What all parts of the `decide` format have in common."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

MAX_TEXT = 4000
LOWEST, NEUTRAL, HIGHEST = 1.0, 3.0, 5.0
DISLIKED, LIKED = 2.0, 4.0

Stars = Annotated[float, Field(ge=LOWEST, le=HIGHEST, strict=True)]


class Model(BaseModel):
    """An immutable record that refuses unknown fields."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        populate_by_name=True,
        serialize_by_alias=True,
        allow_inf_nan=False,
        str_max_length=MAX_TEXT,
    )
