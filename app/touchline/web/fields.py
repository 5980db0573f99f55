"""What the schemas of every feature share."""

import unicodedata
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from touchline.errors import Refused

Model = TypeVar("Model", bound=BaseModel)


def _tidy(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not text:
        raise ValueError("must not be empty")
    if any(unicodedata.category(one) in ("Cc", "Cs") or one in "\ufffe\uffff" for one in text):
        raise ValueError("must not hold control characters")
    return text


Name = Annotated[str, Field(max_length=100), AfterValidator(_tidy)]


def checked(model: type[Model], fields: Any, name: str) -> Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise Refused.invalid(error.errors(), name) from None


def example(**fields: Any) -> ConfigDict:
    """For the OpenAPI schema."""
    return ConfigDict(json_schema_extra={"examples": [fields]})
