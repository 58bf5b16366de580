from pathlib import PurePosixPath

for text in "a/b/c", "a", "":
    match PurePosixPath(text).parents:
        case [nearest, *others]:
            print(nearest, others)
        case []:
            print("none")
