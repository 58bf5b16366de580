"""List what differs between two versions of some documents."""
import copy
import json

def changes(old, new, path=""):
    if type(old) is not type(new):
        yield {"op": "replace", "path": path, "value": new}
    elif isinstance(old, dict):
        for key in sorted(old.keys() | new.keys()):
            if key not in new:
                yield {"op": "remove", "path": f"{path}/{key}"}
            elif key not in old:
                yield {"op": "add", "path": f"{path}/{key}", "value": new[key]}
            else:
                yield from changes(old[key], new[key], f"{path}/{key}")
    elif isinstance(old, list):
        for index, (a, b) in enumerate(zip(old, new)):
            yield from changes(a, b, f"{path}/{index}")
    elif old != new:
        yield {"op": "replace", "path": path, "value": new}

patches = []
for n in range(900):
    old = {"id": n, "spec": {"replicas": 2, "containers": [{"image": f"app:{k}", "env": {"A": "1", "B": str(n)}} for k in range(3)]}}
    new = copy.deepcopy(old)
    new["spec"]["containers"][n % 3]["env"].pop("A")
    new["spec"].update(replicas=n % 4, paused=True)
    patches.append(json.dumps(list(changes(old, new)), sort_keys=True))
print(sum(map(len, patches)), patches[-1])
