"""What users and caregivers can set, and the file that keeps it."""
