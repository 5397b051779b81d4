"""Compares the Python interface with the release's. `.ci/check-interface` runs this."""

import io
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import griffe

RELEASE = "4496d83"
PACKAGES = ("bot", "db")
ROOT = Path(__file__).parents[2]


def breaks(released_root, present_root, packages=PACKAGES):
    """One line for each way in which code written for the release could stop working."""
    released, present = _load(released_root, packages), _load(present_root, packages)
    for package in packages:
        _follow_moves(released[package], present[package])
    found = [
        breakage
        for package in packages
        for breakage in griffe.find_breaking_changes(released[package], present[package])
        if breakage.kind is not griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE
    ]
    return sorted({_described(breakage) for breakage in found})


def _follow_moves(released, present):
    """Puts a definition that moved where its alias stands, since griffe would not compare it otherwise."""
    for name, before in released.members.items():
        now = present.members.get(name)
        if before.is_alias or now is None:
            continue
        if now.is_alias and now.resolved:
            now = present.members[name] = now.final_target
        if before.is_module or before.is_class:
            _follow_moves(before, now)


def _described(breakage):
    parameter = next((v.name for v in (breakage.old_value, breakage.new_value) if isinstance(v, griffe.Parameter)), "")
    return f"{breakage.obj.path}{f'({parameter})' if parameter else ''}: {breakage.kind.value}"


def _load(root, packages):
    loader = griffe.GriffeLoader(search_paths=[root], allow_inspection=False)
    for package in packages:
        _prepare(loader.load(package, try_relative_path=False))
    loader.resolve_aliases(implicit=True, external=False)
    return loader.modules_collection


def _prepare(scope):
    """Every name without a leading underscore is public, and `old = new` counts as what it stands for."""
    for name, member in list(scope.members.items()):
        if member.is_alias:
            continue
        if not name.startswith("_"):
            member.public = True
        if member.is_module or member.is_class:
            _prepare(member)
        elif member.is_function and any(str(decorator.value) == "use_case" for decorator in member.decorators):
            _as_callers_see_it(member)
        elif member.is_attribute and (target := _aliased(scope, member)):
            scope.set_member(name, griffe.Alias(name, target, parent=scope))
            scope.members[name].public = member.public


def _as_callers_see_it(use_case):
    """The decorator takes an actor, by position, where the method is written to take a session."""
    group, _session, *others = use_case.parameters
    leading = [griffe.Parameter(name, kind=griffe.ParameterKind.positional_only) for name in (group.name, "actor")]
    use_case.parameters = griffe.Parameters(*leading, *others)


def _aliased(scope, attribute):
    """The path of the function or class of which an attribute is just another name."""
    if isinstance(attribute.value, griffe.ExprAttribute) and scope.is_module:
        module, _, _name = attribute.value.canonical_path.rpartition(".")
        is_ours = (scope.package.filepath.parents[1] / module.replace(".", "/")).with_suffix(".py").is_file()
        return attribute.value.canonical_path if is_ours else None
    if not isinstance(attribute.value, griffe.ExprName) or attribute.value.name == attribute.name:
        return None
    target = scope.members.get(attribute.value.name)
    if target is None or attribute.annotation:
        return None
    return target.path if target.is_alias or not target.is_attribute else None


def main():
    archive = subprocess.run(["git", "archive", RELEASE, *PACKAGES], cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        sys.exit(f"Cannot read the release, {RELEASE}. In a shallow clone, run `git fetch --unshallow` first.")
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        for file in files:
            if file.isfile():
                (Path(folder) / file.name).parent.mkdir(parents=True, exist_ok=True)
                (Path(folder) / file.name).write_bytes(files.extractfile(file).read())
        found = breaks(folder, ROOT)
    if found:
        sys.exit("\n".join([*found, f"These break the interface released at {RELEASE}."]))
    print(f"The interface released at {RELEASE} is intact.")


if __name__ == "__main__":
    main()
