"""What a competent user would write without this project: the yardsticks for speed."""
