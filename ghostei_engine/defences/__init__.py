"""What stands between an agent and the phone: it screens the instruction, filters screens and vets actions."""
