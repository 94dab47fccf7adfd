"""Slow, but plainly right. As it stands, it prints the largest of a list."""

count: int = int(input())
numbers: list[int] = [int(word) for word in input().split()]
print(max(numbers))
