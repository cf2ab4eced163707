"""Result types, their storage in `Doc.user_data`, and the extensions that show them."""
