apiVersion: apps/v1
kind: Deployment
metadata:
  name: argocd-repo-server
spec:
  template:
    spec:
      containers:
      # Named first so that it stays the default container of `kubectl logs`.
      - name: argocd-repo-server
      - name: krm-annotate
        image: argocd-krm-annotate
        command: [/var/run/argocd/argocd-cmp-server]
        securityContext:
          runAsNonRoot: true
          runAsUser: 999
          readOnlyRootFilesystem: true
          allowPrivilegeEscalation: false
          capabilities: {drop: [ALL]}
          seccompProfile: {type: RuntimeDefault}
        volumeMounts:
        - {name: var-files, mountPath: /var/run/argocd}
        - {name: plugins, mountPath: /home/argocd/cmp-server/plugins}
        - {name: krm-annotate-plugin, mountPath: /home/argocd/cmp-server/config}
        # Not the repo-server's /tmp, which holds every repository.
        - {name: krm-annotate-tmp, mountPath: /tmp}
      volumes:
      - name: krm-annotate-plugin
        configMap: {name: krm-annotate-plugin}
      - name: krm-annotate-tmp
        emptyDir: {}
