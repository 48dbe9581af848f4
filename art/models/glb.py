"""Writes a tree of parts and its clips as binary glTF."""

from collections.abc import Sequence
from typing import get_args

import numpy as np
import pygltflib as gltf

from art.models.rig import Clip, Part
from art.models.solid import Floats, Material, Solid

MATERIALS: tuple[Material, ...] = get_args(Material)
UNLIT = "KHR_materials_unlit"


class Document:
    def __init__(self) -> None:
        self.file = gltf.GLTF2(asset=gltf.Asset(generator="Hollow Spiral"), extensionsUsed=[UNLIT])
        self.blob = bytearray()
        self.nodes: dict[str, int] = {}
        for name in MATERIALS:
            matte = gltf.PbrMetallicRoughness(metallicFactor=0.0, roughnessFactor=0.8)
            extensions: dict[str, object] = {UNLIT: {}} if name == "glow" else {}
            self.file.materials.append(gltf.Material(name=name, pbrMetallicRoughness=matte, extensions=extensions))

    def add_accessor(self, values: Floats, target: int | None = None) -> int:
        # Rounding, and adding zero to turn -0 into 0, keep the last bits of the maths library out of the file.
        rows = (values.round(6) + 0.0).astype("<f4").reshape(len(values), -1)
        self.file.bufferViews.append(gltf.BufferView(buffer=0, byteOffset=len(self.blob), byteLength=rows.nbytes, target=target))
        self.blob += rows.tobytes()
        accessor = gltf.Accessor(
            bufferView=len(self.file.bufferViews) - 1,
            componentType=gltf.FLOAT,
            count=len(rows),
            type={1: gltf.SCALAR, 3: gltf.VEC3, 4: gltf.VEC4}[rows.shape[1]],
            min=rows.min(axis=0).tolist(),
            max=rows.max(axis=0).tolist(),
        )
        self.file.accessors.append(accessor)
        return len(self.file.accessors) - 1

    def primitive(self, solids: Sequence[Solid], material: Material) -> gltf.Primitive:
        facets = [solid.facets() for solid in solids]
        positions, normals = (np.concatenate(column) for column in zip(*facets, strict=True))
        colours = np.repeat([solid.paint.linear() for solid in solids], [len(corners) for corners, _ in facets], axis=0)
        if material != "glow":
            # Facets that look up or sideways are painted lighter, so that the form reads even in flat light.
            colours *= 0.68 + 0.24 * normals[:, 1:2] + 0.1 * np.abs(normals[:, 0:1])
        attributes = gltf.Attributes()
        attributes.POSITION = self.add_accessor(positions, gltf.ARRAY_BUFFER)
        attributes.NORMAL = self.add_accessor(normals, gltf.ARRAY_BUFFER)
        attributes.COLOR_0 = self.add_accessor(colours.clip(0, 1), gltf.ARRAY_BUFFER)
        return gltf.Primitive(attributes=attributes, material=MATERIALS.index(material))

    def add_part(self, part: Part) -> int:
        node = gltf.Node(name=part.name, translation=list(part.pivot), children=[self.add_part(child) for child in part.children])
        if part.solids:
            groups = {name: [solid for solid in part.solids if solid.paint.material == name] for name in MATERIALS}
            primitives = [self.primitive(solids, name) for name, solids in groups.items() if solids]
            node.mesh = len(self.file.meshes)
            self.file.meshes.append(gltf.Mesh(name=part.name, primitives=primitives))
        self.nodes[part.name] = len(self.file.nodes)
        self.file.nodes.append(node)
        return self.nodes[part.name]

    def add_clips(self, root: Part, clips: Sequence[Clip]) -> None:
        """Whatever one clip moves, every clip keys, so that none inherits a pose from the one before."""
        if unknown := {name for clip in clips for pose in clip.keys.values() for name in pose} - self.nodes.keys():
            raise ValueError(f"the clips of {root.name} pose parts that it lacks: {sorted(unknown)}")
        moving = [
            (part, path)
            for part in root.walk()
            for path, rest in {"rotation": (0, 0, 0, 1), "translation": part.pivot, "scale": (1, 1, 1)}.items()
            if not all(np.allclose(clip.tracks(part)[path], rest) for clip in clips)
        ]
        for clip in clips:
            animation, times = gltf.Animation(name=clip.name), self.add_accessor(clip.times())
            for index, (part, path) in enumerate(moving):
                target = gltf.AnimationChannelTarget(node=self.nodes[part.name], path=path)
                animation.channels.append(gltf.AnimationChannel(sampler=index, target=target))
                animation.samplers.append(gltf.AnimationSampler(input=times, output=self.add_accessor(clip.tracks(part)[path])))
            self.file.animations.append(animation)


def encode(root: Part, clips: Sequence[Clip]) -> bytes:
    document = Document()
    file = document.file
    file.scene, file.scenes = 0, [gltf.Scene(name=root.name, nodes=[document.add_part(root)])]
    document.add_clips(root, clips)
    file.buffers = [gltf.Buffer(byteLength=len(document.blob))]
    # pygltflib leaves these two methods without annotations.
    file.set_binary_blob(bytes(document.blob))  # type: ignore[no-untyped-call]
    return b"".join(file.save_to_bytes())  # type: ignore[no-untyped-call]
