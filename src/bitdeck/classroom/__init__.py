"""Classes: pupils, activities, tournaments, lesson plans and what the teacher sees."""
