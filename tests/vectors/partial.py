"""Prints partial.json: the checksums of partial.yaml, computed from docs/checksums.md alone.

They are for the key `vector key`, and `ignoreSources: [{name: files, keys: ["non*"]}]`.
"""
import contextlib, io, json

with contextlib.redirect_stdout(io.StringIO()):
    from compute import H, checksum, content, payload, secret_digest

web, worker = {"web.conf": b"one"}, {"worker.conf": b"two"}
env_from = ".spec.containers[web].envFrom[0]"
# The canonical form of `templateFrom`, without the default `target: Data`.
templates = H(*'[ { k configMap { k items [ { k key s worker.conf } ] k name s files } } ]'.split())
made = secret_digest(content({"": templates}), b"vector key")

checksums = {
    "sub-path": checksum(("ConfigMap", [".spec.volumes[conf].configMap.name"], payload(web))),
    "keys": checksum(("ConfigMap", [env_from + ".configMapRef.name"], payload(web | worker))),
    "reloader": checksum(("ConfigMap", ["reloader[fla.*]"], payload({"beta": b"on", "nonce": b"four"}))),
    "template-from": checksum(
        ("Secret", [env_from + ".secretRef.name"], made),
        ("ConfigMap", [env_from + ".secretRef.name"], payload(worker)),
    ),
}
print(json.dumps(checksums, indent=2))
