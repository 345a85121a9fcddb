# The SOPS secrets operator

- group: isindir.github.com
  kind: SopsSecret
  rollout: runsNothing
  produces: {each: "spec.secretTemplates[]", name: name, data: "{data,stringData}", plaintext: true}
